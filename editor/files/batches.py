"""Cuts work on a long text into parts that each take Qt, or Python's lock, a few milliseconds."""

from collections.abc import Iterator, Sequence

_CHARACTERS = 100_000
_LINE_COST = 100
"""A line costs Qt as much as this many characters."""


def batches(lines: Sequence[str]) -> Iterator[slice]:
    start = size = 0
    for end, line in enumerate(lines, start=1):
        size += len(line) + _LINE_COST
        if size > _CHARACTERS or end == len(lines):
            yield slice(start, end)
            start, size = end, 0


def pieces(lines: Sequence[str], end: str = "\n") -> Iterator[str]:
    """The text of each batch. Joined, they are the whole text."""
    return (end * (part.start > 0) + end.join(lines[part]) for part in batches(lines))


def split(text: str, end: str) -> list[str]:
    lines, start = [], 0
    while (cut := text.find(end, start + _CHARACTERS)) >= 0:
        lines += text[start:cut].split(end)
        start = cut + len(end)
    return lines + text[start:].split(end)
