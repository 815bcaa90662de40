"""The other end of a `Job`: it reads its request as JSON, and reports as `lmbuild --progress json` does."""

import json
import sys
from collections.abc import Callable

from lmbuild.progress import JsonLines
from predictor.command import run_command
from predictor.errors import ForewordError


def serve(job: Callable[..., str]) -> int:
    """Calls `job` with a `Progress` and the request's fields. It returns a summary for the writer."""
    progress = JsonLines()

    def run() -> None:
        try:
            progress.done(job(progress, **json.loads(sys.stdin.buffer.read())))
        except (ForewordError, OSError) as error:
            progress.failed(str(error))
            raise

    return run_command("foreword", run)
