"""Sets of text positions that follow edits: sorted `(start, end)` pairs that do not touch."""

from bisect import bisect_left, bisect_right
from operator import itemgetter

Spans = tuple[tuple[int, int], ...]
_START, _END = itemgetter(0), itemgetter(1)


def within(spans: Spans, start: int, end: int) -> Spans:
    """The parts between two positions, counted from the first.

    >>> within(((0, 4), (6, 9)), 2, 7)
    ((0, 2), (4, 5))
    """
    if start >= end:
        return ()
    overlapping = spans[bisect_right(spans, start, key=_END) : bisect_left(spans, end, key=_START)]
    return tuple((max(left, start) - start, min(right, end) - start) for left, right in overlapping)


def splice(spans: Spans, position: int, removed: int, added: int, inserted: Spans = ()) -> Spans:
    """Follows an edit. `inserted` are the parts of the added text that join the set.

    >>> splice(((0, 4),), 2, 0, 3), splice(((0, 4),), 2, 0, 3, ((0, 3),))
    (((0, 2), (5, 7)), ((0, 7),))
    """
    end, growth = position + removed, added - removed
    first, last = bisect_left(spans, position, key=_END), bisect_right(spans, end, key=_START)
    touched = spans[first:last]
    pieces = [
        *((left, position) for left, _ in touched[:1] if left < position),
        *((left + position, right + position) for left, right in inserted),
        *((end + growth, right + growth) for _, right in touched[-1:] if right > end),
    ]
    joined: list[tuple[int, int]] = []
    for left, right in pieces:
        if joined and joined[-1][1] == left:
            joined[-1] = (joined[-1][0], right)
        elif left < right:
            joined.append((left, right))
    return (*spans[:first], *joined, *((left + growth, right + growth) for left, right in spans[last:]))
