"""Cuts work on a long text into parts that each take Qt, or Python's lock, a few milliseconds."""

import time
from collections.abc import Iterable, Iterator, Sequence

_WORK_SECONDS, _REST_SECONDS = 0.001, 0.0005
CHARACTERS = 100_000
_LINE_COST = 100
"""A line costs Qt as much as this many characters."""


def batches(lines: Sequence[str]) -> Iterator[slice]:
    start = size = 0
    for end, line in enumerate(lines, start=1):
        size += len(line) + _LINE_COST
        if size > CHARACTERS or end == len(lines):
            yield slice(start, end)
            start, size = end, 0


def pieces(lines: Sequence[str], end: str = "\n") -> Iterator[str]:
    """The text of each batch. Joined, they are the whole text."""
    return (end * (part.start > 0) + end.join(lines[part]) for part in batches(lines))


def giving_way[T](steps: Iterable[T]) -> Iterator[T]:
    """For a worker. The window lets go of Python's lock at many calls, and would wait for a step at each."""
    began = time.monotonic()
    for step in steps:
        if time.monotonic() - began > _WORK_SECONDS:
            time.sleep(_REST_SECONDS)
            began = time.monotonic()
        yield step
