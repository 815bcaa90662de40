"""The textbook rivals of Kneser-Ney, written as back-off models so that the same engine can run them."""

from collections.abc import Iterator

import numpy as np

from lmbuild.estimation.counting import NgramCounts
from lmbuild.estimation.interpolation import Level
from lmbuild.storage.columns import Rows, mapped, widened
from lmbuild.storage.operations import gather, scatter
from lmbuild.storage.workspace import Workspace

# From Brants and others (2007), who named the method.
_STUPID_BACKOFF = 0.4


def stupid_backoff(space: Workspace, tables: list[NgramCounts]) -> Iterator[Level]:
    """count / total, or else 0.4 times the score after the shorter context. Scores do not sum to one."""
    for table, totals in _with_totals(space, tables):
        own_total = gather(space, totals, table.context)
        # A token that was never seen, such as <unk>, needs a score above zero.
        scores = mapped(
            lambda raw, total: (np.maximum(raw, 0.5) / total).astype(np.float32), table.raw, own_total
        )
        yield Level(
            scores, mapped(lambda total: np.where(total, _STUPID_BACKOFF, 1).astype(np.float32), totals), None
        )


def add_k(space: Workspace, tables: list[NgramCounts], k: float) -> Iterator[Level]:
    """(count + k) / (total + k V), after the longest context that has been seen at all.

    A word that never followed it gets k / (total + k V) whatever its other counts are, which a
    back-off model cannot say. So such words share their sum as the next shorter context would.
    """
    added = k * (len(tables[0]) - 1)
    below: Rows = np.array([1 / (len(tables[0]) - 1)], dtype=np.float32)
    for table, totals in _with_totals(space, tables):
        own_total = gather(space, totals, table.context)
        own = space.stored(mapped(lambda raw, total: (raw + k) / (total + added), table.raw, own_total))
        del own_total
        taken = scatter(space, np.add, table.context, own, len(totals))
        taken_below = scatter(
            space, np.add, table.context, widened(gather(space, below, table.suffix)), len(totals)
        )
        yield Level(
            mapped(lambda part: part.astype(np.float32), own), mapped(_left_over, taken, taken_below), None
        )
        below = own


def _left_over(taken: np.ndarray, taken_below: np.ndarray) -> np.ndarray:
    return (np.maximum(1 - taken, 1e-12) / np.maximum(1 - taken_below, 1e-12)).astype(np.float32)  # type: ignore[no-any-return]


def _with_totals(space: Workspace, tables: list[NgramCounts]) -> Iterator[tuple[NgramCounts, Rows]]:
    """With each table, how often each of its possible contexts was followed by anything."""
    for table, contexts in zip(tables, [1, *map(len, tables)], strict=False):
        yield table, scatter(space, np.add, table.context, table.raw, contexts)
