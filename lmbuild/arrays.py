"""Array steps that NumPy lacks, or has only in a slower form."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]

WINDOW = 16


def slices(length: int, size: int) -> Iterator[slice]:
    return (slice(start, min(start + size, length)) for start in range(0, length, size))


def order_by(fields: Sequence[tuple[Integers, int]]) -> Integers:
    """A stable `argsort` by the low bits of each field, at most 32, with the first field deciding first.

    Sorting values is several times faster than sorting indices, so each key carries its index in
    its low bits. Fields too wide for one key are sorted a few at a time, last first.
    """
    length = len(fields[0][0])
    index_bits = length.bit_length()
    waiting = list(fields)
    order = None
    while waiting:
        keys, used = np.zeros(length, dtype=np.uint64), 0
        while waiting and used + waiting[-1][1] + index_bits <= 64:
            values, bits = waiting.pop()
            part = values.astype(np.uint64)
            part &= np.uint64((1 << bits) - 1)
            part <<= np.uint64(used + index_bits)
            keys |= part
            used += bits
        if order is not None:
            keys = keys.take(order)
        keys |= np.arange(length, dtype=np.uint64)
        keys.sort()
        keys &= np.uint64((1 << index_bits) - 1)
        order = keys.view(np.int64) if order is None else order.take(keys.view(np.int64))
    assert order is not None
    return order


def run_starts(values: Integers) -> Mask:
    """Marks each value that differs from the one before it."""
    starts = np.ones(len(values), dtype=np.bool_)
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


class StringTable:
    """Strings that can be joined by number, many millions a second."""

    def __init__(self, groups: Sequence[tuple[Sequence[str], str]]) -> None:
        """A group is some strings, and an ASCII ending for each. The numbers run on from group to group."""
        self.firsts = list(accumulate((len(pieces) for pieces, _ in groups), initial=0))
        lengths = np.concatenate(
            [
                np.fromiter(map(len, map(str.encode, pieces)), dtype=np.int64) + len(end)
                for pieces, end in groups
            ]
        )
        self._starts = np.cumsum(lengths) - lengths
        self._lengths = lengths.astype(np.int16)
        text = b"".join((end.join(pieces) + end).encode() for pieces, end in groups)
        self._windows = windows(np.frombuffer(text + bytes(WINDOW), dtype=np.uint8))
        self._first_windows = self._windows[self._starts]

    def join(self, numbers: Integers) -> NDArray[np.uint8]:
        lengths = self._lengths.take(numbers)
        places = np.zeros(len(numbers) + 1, dtype=np.int64)
        np.cumsum(lengths, out=places[1:])
        joined = np.empty(places[-1] + WINDOW, dtype=np.uint8)
        target = windows(joined)
        # Every piece is copied as one fixed window, and the next piece overwrites the surplus.
        target[places[:-1]] = self._first_windows.take(numbers)
        copied = WINDOW
        longer = np.flatnonzero(lengths > copied)
        while len(longer):
            offsets = np.minimum(copied, lengths[longer] - WINDOW)
            target[places[longer] + offsets] = self._windows[self._starts[numbers[longer]] + offsets]
            copied += WINDOW
            longer = longer[lengths[longer] > copied]
        return joined[:-WINDOW]


def windows(buffer: NDArray[np.uint8]) -> NDArray[np.void]:
    """The 16 bytes that start at each place."""
    return np.ndarray(len(buffer) - WINDOW + 1, dtype=f"V{WINDOW}", buffer=buffer, strides=(1,))
