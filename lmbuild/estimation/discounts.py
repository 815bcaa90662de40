"""The three discounts of each order (Chen and Goodman 1998, equation 26)."""

from bisect import bisect_left
from functools import partial

import numpy as np

from lmbuild.arrays import Floats, Integers
from lmbuild.estimation.counting import NgramCounts
from lmbuild.storage.columns import Rows
from lmbuild.storage.workspace import Workspace

FALLBACK = (0.5, 1.0, 1.5)


def estimate_discounts(
    space: Workspace, tables: list[NgramCounts], first_seen: Integers
) -> tuple[list[Floats], list[int]]:
    """For each order, the discounts of the counts 0, 1, 2 and 3 or more; and the orders that fell back."""
    discounts, fell_back = [], []
    last_rows = _last_in_lmplz_order(tables, first_seen)
    for order, table in enumerate(tables, start=1):
        counts_of_counts = np.zeros(6, dtype=np.int64)
        for part in space.scan(len(table), partial(_counts_of_counts, table.adjusted)):
            counts_of_counts += part
        # lmplz tallies the last n-gram of each order by its raw count. That shows on a small corpus.
        for row in last_rows[order - 1 : order]:
            counts_of_counts -= _counts_of_counts(table.adjusted, slice(row, row + 1))
            counts_of_counts += _counts_of_counts(table.raw, slice(row, row + 1))
        amounts = _discounts(counts_of_counts.tolist())
        if amounts is None:
            fell_back.append(order)
        discounts.append(np.array([0, *(amounts or FALLBACK)], dtype=np.float32))
    return discounts, fell_back


def _counts_of_counts(counts: Rows, rows: slice) -> np.ndarray:
    return np.bincount(np.minimum(counts[rows], 5), minlength=6)


def _discounts(n: list[int]) -> list[float] | None:
    """`n[k]` is the number of n-grams seen k times."""
    if not all(n[1:4]):
        return None
    y = n[1] / (n[1] + 2 * n[2])
    amounts = [k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3)]
    return amounts if min(amounts) > 0 else None


def _last_in_lmplz_order(tables: list[NgramCounts], first_seen: Integers) -> list[int]:
    rows: list[int] = []
    for table in tables:
        row = rows[-1] if rows else 0
        start, stop = _first_reaching(table.suffix, row), _first_reaching(table.suffix, row + 1)
        if start == stop:
            break
        rows.append(int(start + np.argmax(first_seen[table.first_word[start:stop]])))
    return rows


def _first_reaching(values: Rows, wanted: int) -> int:
    return bisect_left(range(len(values)), wanted, key=lambda row: int(values[row : row + 1][0]))
