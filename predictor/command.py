"""What the command-line programs share."""

import io
import os
import sys
from collections.abc import Callable

from predictor.errors import ForewordError

_MESSAGE_ENDS = 500


def use_one_blas_thread() -> None:
    """Call it before NumPy loads, which would start a thread a core for matrices too small to share out."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def run_command(program: str, job: Callable[[], object]) -> int:
    """Runs `job` with UTF-8 output, and turns an expected failure into one line and an exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        job()
    except KeyboardInterrupt:
        print(f"{program}: Interrupted.", file=sys.stderr)
        return 130
    except BrokenPipeError:
        return 1
    except ForewordError as error:
        message = str(error)
    except OSError as error:
        message = ": ".join(str(part) for part in (error.filename, error.strerror or error) if part)
    except MemoryError:
        message = "There is not enough memory."
    else:
        return 0
    if len(message) > 2 * _MESSAGE_ENDS:  # It quotes something huge.
        message = f"{message[:_MESSAGE_ENDS]}…{message[-_MESSAGE_ENDS:]}"
    print(f"{program}: {message}", file=sys.stderr)
    return 1
