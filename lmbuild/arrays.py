"""Array steps that NumPy lacks, or has only in a slower form."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]

_WINDOW = 16


def slices(length: int, size: int) -> Iterator[slice]:
    return (slice(start, min(start + size, length)) for start in range(0, length, size))


def stable_order(keys: Integers) -> Integers:
    """A stable `argsort` of non-negative keys.

    Sorting values is several times faster than sorting indices, so each key carries its index in
    its low bits. Keys too wide for that are sorted a part at a time, low part first.
    """
    index_bits = len(keys).bit_length()
    room = 63 - index_bits
    order = None
    for shift in range(0, max(int(keys.max(initial=0)).bit_length(), 1), room):
        packed = (keys if order is None else keys[order]).astype(np.int64)
        packed >>= shift
        packed &= (1 << room) - 1
        packed <<= index_bits
        packed |= np.arange(len(keys))
        packed.sort()
        packed &= (1 << index_bits) - 1
        order = packed if order is None else order[packed]
    assert order is not None
    return order


def run_starts(values: Integers) -> Mask:
    """Marks each value that differs from the one before it."""
    starts = np.ones(len(values), dtype=np.bool_)
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


class Pieces:
    """Byte strings that can be joined by number, many millions a second."""

    def __init__(self, pieces: Sequence[bytes]) -> None:
        self._lengths = np.fromiter(map(len, pieces), dtype=np.int64, count=len(pieces))
        self._starts = np.cumsum(self._lengths) - self._lengths
        self._windows = _windows(bytearray(b"".join(pieces) + bytes(_WINDOW)))

    def join(self, numbers: Integers) -> bytearray:
        starts, lengths = self._starts[numbers], self._lengths[numbers]
        places = np.cumsum(lengths) - lengths
        joined = bytearray(int(lengths.sum()) + _WINDOW)
        target = _windows(joined)
        # Every piece is copied as one fixed window, and the next piece overwrites the surplus.
        target[places] = self._windows[starts]
        copied = _WINDOW
        longer = np.flatnonzero(lengths > copied)
        while len(longer):
            offsets = np.minimum(copied, lengths[longer] - _WINDOW)
            target[places[longer] + offsets] = self._windows[starts[longer] + offsets]
            copied += _WINDOW
            longer = longer[lengths[longer] > copied]
        del target
        del joined[-_WINDOW:]
        return joined


def _windows(buffer: bytearray) -> NDArray[np.void]:
    return np.ndarray(len(buffer) - _WINDOW + 1, dtype=f"V{_WINDOW}", buffer=buffer, strides=(1,))
