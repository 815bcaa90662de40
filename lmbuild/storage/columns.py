"""Arrays that are read a slice at a time, so that it does not matter where they are kept."""

import weakref
from collections.abc import Callable
from threading import Lock
from typing import IO

import numpy as np
from numpy.typing import DTypeLike

from predictor.model.sections import Rows as Rows


class Derived:
    """Rows that are computed each time that they are read."""

    def __init__(self, length: int, compute: Callable[[slice], np.ndarray]) -> None:
        self._length = length
        self._compute = compute

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, rows: slice) -> np.ndarray:
        return self._compute(slice(*rows.indices(self._length)[:2]))


def mapped(function: Callable[..., np.ndarray], *columns: Rows) -> Derived:
    """`function` must treat each row on its own."""
    return Derived(len(columns[0]), lambda rows: function(*(column[rows] for column in columns)))


def widened(values: Rows) -> Derived:
    """Long sums need double precision."""
    return mapped(lambda part: part.astype(np.float64), values)


def at_sorted(values: Rows, places: np.ndarray) -> np.ndarray:
    """`values[places]` for places that never decrease, which need only one slice."""
    first, last = (int(places[0]), int(places[-1])) if len(places) else (0, -1)
    return values[first : last + 1].take(places - first)  # type: ignore[no-any-return]


class Column:
    """Rows that are stored: in memory up to a capacity, or in a file if one is given."""

    def __init__(self, dtype: DTypeLike, capacity: int, file: IO[bytes] | None) -> None:
        self._dtype = np.dtype(dtype)
        self._array = np.zeros(0 if file else capacity, self._dtype)
        self._file = file
        self._lock = Lock()
        self._length = 0
        if file:
            weakref.finalize(self, file.close)

    @property
    def bytes_in_memory(self) -> int:
        return self._array.nbytes

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, rows: slice) -> np.ndarray:
        start, stop, _ = rows.indices(self._length)
        if self._file is None:
            return self._array[start:stop]
        part = np.empty(max(stop - start, 0), self._dtype)
        with self._lock:
            self._file.seek(start * self._dtype.itemsize)
            self._file.readinto(part)  # type: ignore[attr-defined]
        return part

    def append(self, values: np.ndarray) -> None:
        self.put(self.reserve(len(values)), values)

    def reserve(self, rows: int) -> int:
        """Adds rows for `put` to fill, from any thread. Returns the first."""
        self._length += rows
        return self._length - rows

    def put(self, start: int, values: np.ndarray) -> None:
        if self._file is None:
            self._array[start : start + len(values)] = values
            return
        with self._lock:
            self._file.seek(start * self._dtype.itemsize)
            self._file.write(np.ascontiguousarray(values, self._dtype.base).data)

    def pop(self) -> np.ndarray:
        """Removes the last row, and returns it as an array of one."""
        last = self[-1:].copy()
        self._length -= 1
        return last
