"""What the writer knows each neural model as."""

from predictor.neural.catalog import MODELS
from predictor.translation import tr

SIZE_NAMES = dict(zip(MODELS, (tr("Small model"), tr("Medium model"), tr("Large model")), strict=True))
