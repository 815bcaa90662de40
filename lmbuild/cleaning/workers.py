"""Splits blocks of text on every core."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from itertools import chain

from lmbuild.cleaning.splitting import Sentences, SplitJob, split_block
from lmbuild.errors import BuildError
from lmbuild.storage.workspace import cores, in_order
from predictor.translation import tr

# Starting workers costs more than they save on fewer characters than this.
_WORTH_WORKERS = 4 << 20
_WORKER_BYTES = 200_000_000
_MOST_WORKERS = 61  # All that Windows can wait on.


def split_all(jobs: Iterator[SplitJob], memory: int) -> Generator[Sentences]:
    """In order. Close the result to stop the workers."""
    first: list[SplitJob] = []
    size = 0
    while size <= _WORTH_WORKERS and (job := next(jobs, None)):
        first.append(job)
        size += len(job.text)
    workers = min(cores(), _MOST_WORKERS, memory // _WORKER_BYTES - 1)
    if size <= _WORTH_WORKERS or workers < 2:
        yield from map(split_block, chain(first, jobs))
        return
    # Spawning is the one way that works on every system, and in a frozen program.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield from in_order(pool, split_block, chain(first, jobs), 2 * workers)
    except BrokenExecutor as error:
        raise BuildError(
            tr("A worker process was stopped, perhaps for lack of memory. Lower --memory.")
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Only the parent answers Ctrl+C, so that there is one message. If it is killed, the worker goes too."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
