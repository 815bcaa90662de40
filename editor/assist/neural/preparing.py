"""The process that downloads and converts a neural model, which a `Job` starts as `foreword --prepare`."""

from lmbuild.progress import Progress
from predictor.neural.install import prepare
from predictor.translation import tr


def prepare_model(progress: Progress, model: str) -> str:
    progress.stages = 1
    reported = 0.0
    with progress.stage(tr("Preparing"), 1) as advance:

        def report(share: float) -> None:
            nonlocal reported
            advance(share - reported)
            reported = share

        prepare(model, report)
    return ""
