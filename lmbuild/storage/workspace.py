"""Shares out a build's memory, disk and cores."""

import os
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from itertools import chain, islice
from pathlib import Path
from typing import IO, Self
from weakref import WeakSet

import numpy as np
from numpy.typing import DTypeLike

from lmbuild.arrays import slices
from lmbuild.errors import BuildError
from lmbuild.storage.columns import Column, Rows

ROWS_AT_ONCE = 1 << 17
_MOST_THREADS = 8
# What is not in a column: the interpreter, a thread's slices, and the Python objects for one token.
_BASE_BYTES = 120_000_000
_THREAD_BYTES = 70_000_000
_TOKEN_BYTES = 600
_SMALLEST_WINDOW = 16_000_000


def cores() -> int:
    return os.process_cpu_count() or 1


def in_order[Job, Result](
    pool: Executor, function: Callable[[Job], Result], jobs: Iterable[Job], ahead: int
) -> Iterator[Result]:
    """Like `pool.map`, which would start every job at once and hold every result."""
    waiting: deque[Future[Result]] = deque()
    for job in jobs:
        waiting.append(pool.submit(function, job))
        if len(waiting) > ahead:
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()


class Workspace:
    """Columns stay in memory while they fit the limit, and spill to files in `folder` after that.

    Those files have no name, or are deleted on closing, so even a killed process leaves none behind.
    """

    def __init__(self, folder: Path, memory: int) -> None:
        self.folder = folder
        self.memory = memory
        self._threads = max(1, min(cores(), _MOST_THREADS, memory // (3 * _THREAD_BYTES)))
        self._pool = ThreadPoolExecutor(self._threads)
        self._columns: WeakSet[Column] = WeakSet()
        self._files: WeakSet[IO[bytes]] = WeakSet()
        self._tokens = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(cancel_futures=True)
        for file in list(self._files):
            file.close()

    def hold_vocabulary(self, tokens: int) -> None:
        """The vocabulary is the one thing that cannot spill."""
        self._tokens = tokens
        if self._free() < 2 * _SMALLEST_WINDOW:
            raise BuildError(
                f"The text has at least {tokens:,} different tokens, too many for "
                f"{self.memory // 10**6:,} MB of memory. Raise --memory, or use less text."
            )

    def _free(self) -> int:
        return self.memory - _BASE_BYTES - self._threads * _THREAD_BYTES - self._tokens * _TOKEN_BYTES

    @property
    def window(self) -> int:
        """The bytes that one operation may use for random access."""
        return int(0.45 * self._free())

    def file(self) -> IO[bytes]:
        file = tempfile.TemporaryFile(dir=self.folder)  # noqa: SIM115
        self._files.add(file)
        return file

    def column(self, dtype: DTypeLike, capacity: int) -> Column:
        held = sum(column.bytes_in_memory for column in self._columns)
        fits = held + capacity * np.dtype(dtype).itemsize <= self.window
        column = Column(dtype, capacity, None if fits else self.file())
        self._columns.add(column)
        return column

    def map[Job, Result](self, function: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
        """Runs on threads, which NumPy lets work side by side. `function` must not call this again."""
        rest = iter(jobs)
        first = list(islice(rest, 2))
        if len(first) < 2:
            return map(function, first)
        return in_order(self._pool, function, chain(first, rest), self._threads + 1)

    def scan[Result](self, length: int, function: Callable[[slice], Result]) -> Iterator[Result]:
        return self.map(function, slices(length, ROWS_AT_ONCE))

    def parts(self, rows: Rows) -> Iterator[np.ndarray]:
        return self.scan(len(rows), rows.__getitem__)

    def stored(self, rows: Rows) -> Column:
        column = self.column(rows[:0].dtype, len(rows))
        column.reserve(len(rows))
        deque(self.scan(len(rows), lambda part: column.put(part.start, rows[part])), maxlen=0)
        return column
