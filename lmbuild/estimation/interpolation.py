"""Turns counts into probabilities.

    p(w | context) = (count - discount) / total + backoff(context) * p(w | shorter context)

The back-off is whatever the first term leaves over. A pruned n-gram's share goes to it too, so a
pruned model still sums to one, and no n-gram is less likely than backing off would make it.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lmbuild.arrays import Floats, Mask
from lmbuild.estimation.counting import Counts
from lmbuild.estimation.tables import Table


@dataclass
class Level:
    discounted: Floats
    """The weighted count, less its discount."""
    own_share: Floats
    lower: Floats
    """The probability of the same word after the shorter context."""
    backoff: Floats
    """One for each row of the order below."""
    probability: Floats


def interpolate(tables: list[Counts], discounts: list[Floats], kept: list[Mask]) -> Iterator[Level]:
    # Below unigrams lies the uniform distribution over every token but <s>.
    below: Floats = np.array([1 / (len(tables[0]) - 1)], dtype=np.float32)
    for table, amounts, keep in zip(tables, discounts, kept, strict=True):
        counts = table.adjusted.astype(np.float32)
        discounted = counts - amounts[np.minimum(table.adjusted, 3)]
        discounted *= keep
        if table.weight is not None:
            counts *= table.weight
            discounted *= table.weight
        totals = np.bincount(table.context, counts, minlength=len(below))
        left_over = np.bincount(table.context, counts - discounted, minlength=len(below))
        backoff = np.divide(left_over, totals, out=np.ones(len(below)), where=totals > 0).astype(np.float32)
        own_share = discounted / totals.astype(np.float32)[table.context]
        lower = below[table.suffix]
        below = own_share + backoff[table.context] * lower
        yield Level(discounted, own_share, lower, backoff, below)


def kept_tables(tables: list[Counts], discounts: list[Floats], kept: list[Mask]) -> list[Table]:
    """The finished model, without its pruned rows."""
    result: list[Table] = []
    row_below = np.zeros(1, dtype=np.int32)
    kept_below = np.ones(1, dtype=np.bool_)
    for table, keep, level in zip(tables, kept, interpolate(tables, discounts, kept), strict=True):
        if result:
            result[-1].log_backoff = np.log10(level.backoff[kept_below])
        log_probability = np.minimum(np.log10(level.probability[keep]), 0)
        rows = (table.first_word[keep], row_below[table.suffix[keep]], row_below[table.context[keep]])
        result.append(Table(*rows, log_probability, np.zeros_like(log_probability)))
        row_below, kept_below = np.cumsum(keep, dtype=np.int32) - 1, keep
    return result
