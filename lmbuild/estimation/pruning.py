"""Chooses the n-grams to keep, and drops the rest. A kept n-gram keeps its suffix and its context."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from lmbuild.arrays import Floats, Integers
from lmbuild.estimation.counting import NgramCounts
from lmbuild.estimation.interpolation import Level, interpolate
from lmbuild.estimation.tables import Table
from lmbuild.recipe import BuildSettings
from lmbuild.storage.columns import Rows, at_sorted, mapped
from lmbuild.storage.operations import gather, scatter, select, totals_before
from lmbuild.storage.workspace import Workspace

_HALF = 1 << 16


def common_enough(tables: list[NgramCounts], settings: BuildSettings) -> list[Rows]:
    """Marks the n-grams that pass the thresholds. Rare words have become `<unk>` already."""
    thresholds = [-1, *(settings.threshold(order) for order in range(2, len(tables) + 1))]
    return [above(table.raw, threshold) for table, threshold in zip(tables, thresholds, strict=True)]


def above(values: Rows, threshold: int) -> Rows:
    return mapped(lambda part: part > threshold, values)


def count_kept(space: Workspace, keep: Rows) -> int:
    return sum(int(np.count_nonzero(part)) for part in space.parts(keep))


class Ranking:
    """The n-grams above unigrams, by usefulness."""

    def __init__(
        self, space: Workspace, tables: list[NgramCounts], discounts: list[Floats], kept: list[Rows]
    ):
        self._space, self._unigrams = space, kept[0]
        levels = interpolate(space, tables, discounts, kept, rate=True)
        rated = [level.usefulness for level in levels if level.usefulness is not None]
        self._merits: list[Rows] = [mapped(_as_merit, usefulness) for usefulness in rated[1:]]
        # An n-gram is as useful as the best one that needs it.
        for index in range(len(self._merits) - 1, 0, -1):
            longer, merit = tables[index + 1], self._merits[index]
            for needed in (longer.suffix, longer.context):
                inherited = scatter(space, np.maximum, needed, merit, len(tables[index]))
                self._merits[index - 1] = space.stored(mapped(np.maximum, self._merits[index - 1], inherited))

    def best(self, count: int) -> list[Rows]:
        """Marks at most `count` n-grams. The cut is found by its high 16 bits, and then its low."""
        high, better = self._cut(lambda merits: merits >> 16, count)
        low, _ = self._cut(lambda merits: merits[merits >> 16 == high] % _HALF, count - better)
        return [self._unigrams, *(above(merits, high * _HALF + low) for merits in self._merits)]

    def _cut(self, digit: Callable[[Integers], Integers], count: int) -> tuple[int, int]:
        """The digit of the best n-gram that is left out, and how many have a higher one."""
        tally = np.zeros(_HALF, dtype=np.int64)
        for merits in self._merits:
            for part in self._space.parts(merits):
                tally += np.bincount(digit(part), minlength=_HALF)
        from_top = np.cumsum(tally[::-1])
        cut = max(_HALF - 1 - int(np.searchsorted(from_top, count, side="right")), 0)
        return cut, int(tally[cut + 1 :].sum())


def _as_merit(usefulness: Floats) -> Integers:
    """Unsigned integers in the same order as the floats."""
    bits = usefulness.view(np.int32)
    return (bits ^ (bits >> 31 | np.int32(-(1 << 31)))).view(np.uint32)


def kept_tables(
    space: Workspace, tables: list[NgramCounts], kept: list[Rows], levels: Iterable[Level]
) -> list[Table]:
    """The finished model, without its pruned rows."""
    result: list[Table] = []
    new_row_below: Rows | None = None
    for index, (table, keep, level) in enumerate(zip(tables, kept, levels, strict=True)):
        if result:
            backoff = _kept_rows(space, level.backoff, kept[index - 1], len(result[-1]))
            result[-1].log_backoff = space.stored(mapped(np.log10, backoff))
        count = count_kept(space, keep)
        suffix, context = table.suffix, _kept_rows(space, table.context, keep, count)
        if new_row_below is not None:
            suffix = space.stored(mapped(partial(at_sorted, new_row_below), suffix))
            context = space.stored(gather(space, new_row_below, context))
        first_word, suffix, probability = (
            _kept_rows(space, rows, keep, count) for rows in (table.first_word, suffix, level.probability)
        )
        log_probability = space.stored(mapped(lambda part: np.minimum(np.log10(part), 0), probability))
        result.append(
            Table(first_word, suffix, context, log_probability, np.broadcast_to(np.float32(0), count))
        )
        is_needed = count < len(table) and table is not tables[-1]
        new_row_below = totals_before(space, keep) if is_needed else None
    return result


def _kept_rows(space: Workspace, rows: Rows, keep: Rows, count: int) -> Rows:
    return rows if count == len(rows) else select(space, rows, keep, count)
