"""Finds which line of a file each line of its edited text came from, without a quadratic diff."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence


def origins(old: Sequence[str], new: Sequence[str]) -> Iterator[int | None]:
    """For each new line, its index in `old`, or None if it was inserted.

    origins(["a", "b", "c"], ["a!", "new", "c", "b"]) gives 0, None, 2, 1.
    """
    head = _shared_length(old, new)
    tail = _shared_length(old[head:][::-1], new[head:][::-1])
    yield from range(head)
    for origin in _follow(old[head : len(old) - tail], new[head : len(new) - tail]):
        yield None if origin is None else head + origin
    yield from range(len(old) - tail, len(old))


def _follow(old: Sequence[str], new: Sequence[str]) -> Iterator[int | None]:
    places = defaultdict[str, list[int]](list)
    for index, line in enumerate(old):
        places[line].append(index)
    gained = Counter(new)
    gained.subtract(old)
    at = 0
    for line in new:
        expected = old[at] if at < len(old) else None
        if line != expected and gained[line] > 0:
            gained[line] -= 1
            if expected is None or gained[expected] >= 0:
                yield None
                continue
            gained[expected] += 1  # That line is gone, so this is its edited form.
        elif line != expected:  # Lines were deleted or moved.
            at = _nearest(places[line], at)
        yield at
        at += 1


def _nearest(places: Sequence[int], at: int) -> int:
    """The first place from `at` on, or else the last one."""
    return places[min(bisect_left(places, at), len(places) - 1)]


def _shared_length(first: Sequence[str], second: Sequence[str]) -> int:
    differences = (at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))
