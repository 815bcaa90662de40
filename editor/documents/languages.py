"""The languages that the writer uses, which narrow down the encoding of a file."""

from collections.abc import Iterable
from contextlib import suppress

from PySide6.QtCore import QLocale

from predictor.errors import ModelError
from predictor.model.catalog import find_model
from predictor.model.manifest import Manifest


def writers_languages(models: Iterable[str]) -> set[str]:
    """Those of the system and of the given models, which are names or folders. It reads the disk."""
    system = QLocale.system()
    names = (system.name(), *system.uiLanguages(QLocale.TagSeparator.Underscore))
    codes = {name.partition("_")[0] for name in names}
    for model in filter(None, models):
        with suppress(ModelError, OSError):
            codes.add(Manifest.read(find_model(model)).language.code)
    return codes
