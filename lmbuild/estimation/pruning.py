"""Chooses the n-grams to keep. A kept n-gram always keeps its suffix and its context."""

import numpy as np

from lmbuild.arrays import Floats, Mask
from lmbuild.estimation.counting import Counts
from lmbuild.estimation.interpolation import interpolate
from lmbuild.recipe import Settings


def choose_ngrams(tables: list[Counts], discounts: list[Floats], settings: Settings) -> list[Mask]:
    kept = [table.raw > settings.threshold(order) for order, table in enumerate(tables, start=1)]
    kept[0][:] = True
    if 0 < settings.max_ngrams < sum(int(keep.sum()) for keep in kept[1:]):
        usefulness = _usefulness(tables, discounts, kept)[1:]
        place = -settings.max_ngrams - 1
        best_left_out = np.partition(np.concatenate(usefulness), place)[place]
        kept[1:] = [useful > best_left_out for useful in usefulness]
    return kept


def _usefulness(tables: list[Counts], discounts: list[Floats], kept: list[Mask]) -> list[Floats]:
    """How often an n-gram is expected, times the log probability that dropping it would cost."""
    usefulness = []
    for table, keep, level in zip(tables, kept, interpolate(tables, discounts, kept), strict=True):
        without = (level.backoff[table.context] + level.own_share) * level.lower
        usefulness.append(np.where(keep, level.discounted * np.log(level.probability / without), -np.inf))
    for order in range(len(tables) - 1, 1, -1):
        for needed in (tables[order].suffix, tables[order].context):
            np.maximum.at(usefulness[order - 1], needed, usefulness[order])
    return usefulness
