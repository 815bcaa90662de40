"""The `lmbuild` command."""

import multiprocessing
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from lmbuild.arguments import make_parser
from lmbuild.errors import BuildError
from lmbuild.progress import STYLES
from predictor.command import run_command, use_one_blas_thread
from predictor.errors import ForewordError


def main(arguments: Sequence[str] | None = None) -> int:
    multiprocessing.freeze_support()
    options = make_parser().parse_args((sys.argv[1:] if arguments is None else arguments) or ["--help"])
    return run_command("lmbuild", lambda: _run(options))


def _run(options: Namespace) -> None:
    use_one_blas_thread()
    progress = STYLES[options.progress]()
    try:
        with _stopping_cleanly():
            from lmbuild.commands import COMMANDS  # NumPy and the rest, which --help can do without.

            progress.done(COMMANDS[options.command](options, progress))
    except MemoryError as error:
        progress.failed(message := "There is not enough memory. Give a lower --memory, to spill sooner.")
        raise BuildError(message) from error
    except (ForewordError, OSError) as error:
        progress.failed(str(error))
        raise


@contextmanager
def _stopping_cleanly() -> Iterator[None]:
    """A request to terminate unwinds as Ctrl+C does, and so clears away the unfinished files."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, earlier)
