"""Indexing, adding up and sorting, for columns that may not fit in memory.

Random access goes through a window. A column that is larger takes one pass for each window of it.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from lmbuild.arrays import slices
from lmbuild.storage.columns import Column, Derived, Rows, mapped
from lmbuild.storage.workspace import Workspace

_BUCKET_ROWS = 1 << 17
_MOST_BUCKETS = 512
_BUCKET_ROWS_AT_ONCE = 1 << 18


def ones(length: int) -> np.ndarray:
    return np.broadcast_to(np.int32(1), length)


def gather(space: Workspace, values: Rows, places: Rows) -> Rows:
    """`values[places]`. Drop the result soon, since it may hold a window."""
    windows = _windows(space, values, len(values))
    if len(windows) <= 1:
        return mapped(values[:].take, places)

    def from_window(window: np.ndarray, start: int, wanted: np.ndarray, earlier: np.ndarray) -> np.ndarray:
        return np.where(wanted >= start, window.take(wanted - start, mode="clip"), earlier)

    found: Rows = np.broadcast_to(values[:1], len(places))
    for rows in windows:
        found = space.stored(mapped(partial(from_window, values[rows], rows.start), places, found))
    return found


def search(space: Workspace, keys: Rows, wanted: Rows) -> Rows:
    """The place of each wanted value among sorted `keys`, or -1."""

    def in_window(window: np.ndarray, start: int, values: np.ndarray, earlier: np.ndarray) -> np.ndarray:
        # Searching in order is several times faster, since it stays in the cache.
        ranked = np.argsort(values)
        places = np.empty(len(values), dtype=np.int32)
        places[ranked] = np.searchsorted(window, values.take(ranked))
        return np.where(window.take(places, mode="clip") == values, places + start, earlier)

    found: Rows = np.broadcast_to(np.int32(-1), len(wanted))
    for rows in _windows(space, keys, len(keys)):
        found = space.stored(mapped(partial(in_window, keys[rows], rows.start), wanted, found))
    return found


def scatter(space: Workspace, how: np.ufunc | None, places: Rows, values: Rows, length: int) -> Column:
    """`how.at(zeros, places, values)`; with no `how`, plain assignment."""
    dtype = values[:0].dtype
    result = space.column(dtype, length)
    windows = _windows(space, values, length)

    def inside(window: slice, rows: slice) -> tuple[np.ndarray, np.ndarray]:
        wanted = places[rows]
        if len(windows) == 1:
            return wanted, values[rows]
        chosen = np.flatnonzero((wanted >= window.start) & (wanted < window.stop))
        return wanted[chosen] - window.start, values[rows][chosen]

    result.reserve(length)
    for window in windows:
        target = result[window] if result.bytes_in_memory else np.zeros(window.stop - window.start, dtype)
        for wanted, given in space.scan(len(places), partial(inside, window)):
            if how is None:
                target[wanted] = given
            else:
                how.at(target, wanted, given)
        if not result.bytes_in_memory:
            result.put(window.start, target)
        del target
    return result


def _windows(space: Workspace, like: Rows, length: int) -> list[slice]:
    return list(slices(length, space.window // like[:0].itemsize))


def totals_before(space: Workspace, counts: Rows) -> Column:
    """The sum of the rows before each one, and then the sum of all."""
    totals = space.column(np.int32, len(counts) + 1)
    totals.append(np.zeros(1, dtype=np.int32))
    for part in space.scan(len(counts), lambda rows: np.cumsum(counts[rows], dtype=np.int32)):
        totals.append(part + totals[-1:])
    return totals


def select(space: Workspace, values: Rows, keep: Rows, count: int) -> Column:
    """`values[keep]`, which has `count` rows."""
    result = space.column(values[:0].dtype, count)
    for part in space.scan(len(values), lambda rows: values[rows].compress(keep[rows])):
        result.append(part)
    return result


def repeated_runs(values: np.ndarray, lengths: np.ndarray) -> Rows:
    """`np.repeat(values, lengths)`, for a few long runs."""
    bounds = np.concatenate([[0], np.cumsum(lengths)])
    return Derived(int(bounds[-1]), lambda rows: values.repeat(np.diff(bounds.clip(rows.start, rows.stop))))


def bucket_count(rows: int) -> int:
    """Never depends on the memory limit, so that the same input gives the same bytes under any."""
    return min(_MOST_BUCKETS, rows // _BUCKET_ROWS + 1)


class Buckets:
    """Half of a sort: records are dealt into buckets, each small enough to finish in the cache."""

    def __init__(
        self,
        space: Workspace,
        length: int,
        count: int,
        deal: Callable[[slice], tuple[np.ndarray, list[np.ndarray]]],
    ) -> None:
        """For a slice of `length` rows, `deal` gives each record's bucket, and its 32-bit fields."""

        def dealt(rows: slice) -> np.ndarray:
            buckets, fields = deal(rows)
            records = np.stack([field.view(np.int32) for field in fields], axis=1)
            by_bucket = np.argsort(buckets.astype(np.uint8 if count <= 256 else np.uint16), kind="stable")
            self._records.put(rows.start, records.take(by_bucket, axis=0))
            sizes = np.bincount(buckets, minlength=count + 1)
            # Rows that gave no record leave a hole, which counts as one more bucket.
            sizes[count] = rows.stop - rows.start - len(buckets)
            return sizes

        self._count = count + 1
        self._records = space.column((np.int32, (len(deal(slice(0, 0))[1]),)), length)
        self._records.reserve(length)
        self._bounds = np.cumsum(
            np.concatenate([[0], *space.map(dealt, slices(length, _BUCKET_ROWS_AT_ONCE))])
        )

    def filled(self) -> list[int]:
        sizes = np.diff(self._bounds).reshape(-1, self._count).sum(axis=0)
        return np.flatnonzero(sizes[:-1]).tolist()

    def records(self, bucket: int) -> np.ndarray:
        """A row for each, in the order in which they were dealt."""
        starts, stops = (self._bounds[first :: self._count].tolist() for first in (bucket, bucket + 1))
        return np.concatenate([self._records[start:stop] for start, stop in zip(starts, stops, strict=False)])
