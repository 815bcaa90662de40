"""Turns counts into probabilities.

    p(w | context) = (count - discount) / total + backoff(context) * p(w | shorter context)

The back-off is whatever the first term leaves over. A pruned n-gram's share goes to it too, so a
pruned model still sums to one, and no n-gram is less likely than backing off would make it.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lmbuild.arrays import Floats
from lmbuild.estimation.counting import NgramCounts
from lmbuild.storage.columns import Derived, Rows, at_sorted, mapped
from lmbuild.storage.operations import gather, scatter
from lmbuild.storage.workspace import Workspace


@dataclass
class Level:
    """The smoothed values of the n-grams of one order."""

    probability: Rows
    backoff: Rows
    """One for each row of the order below."""
    usefulness: Rows | None
    """How often an n-gram is expected, times the log probability that dropping it would cost."""


def interpolate(
    space: Workspace,
    tables: list[NgramCounts],
    discounts: list[Floats],
    kept: list[Rows],
    *,
    rate: bool = False,
) -> Iterator[Level]:
    """A level for each order, with its usefulness if `rate` is set."""
    # Below unigrams lies the uniform distribution over every token but <s>.
    below: Rows = np.array([1 / (len(tables[0]) - 1)], dtype=np.float32)
    for table, amounts, keep in zip(tables, discounts, kept, strict=True):
        level = _level(space, table, amounts, keep, below, rate)
        below = level.probability
        yield level


def _level(
    space: Workspace, table: NgramCounts, amounts: Floats, keep: Rows, below: Rows, rate: bool
) -> Level:
    def counts(rows: slice) -> tuple[Floats, Floats]:
        """Weighted: in full, and less the discount."""
        adjusted = table.adjusted[rows]
        full = adjusted.astype(np.float32)
        discounted = full - amounts.take(adjusted, mode="clip")
        discounted *= keep[rows]
        if table.weight is None:
            return full, discounted
        weight = table.weight[rows]
        return full * weight, discounted * weight

    def count_and_left_over(rows: slice) -> np.ndarray:
        full, discounted = counts(rows)
        return _paired(full, full - discounted, np.complex128)

    sums = scatter(space, np.add, table.context, Derived(len(table), count_and_left_over), len(below))
    contexts = space.stored(mapped(_total_and_backoff, sums))
    del sums
    own_context = gather(space, contexts, table.context)

    def terms(rows: slice) -> tuple[Floats, Floats, Floats, Floats]:
        discounted, context = counts(rows)[1], own_context[rows]
        return discounted, discounted / context.real, context.imag, at_sorted(below, table.suffix[rows])

    def probability(rows: slice) -> Floats:
        _, own_share, backoff, lower = terms(rows)
        return own_share + backoff * lower

    def usefulness(rows: slice) -> Floats:
        discounted, own_share, backoff, lower = terms(rows)
        gain = np.log((own_share + backoff * lower) / ((backoff + own_share) * lower))
        return np.where(keep[rows], discounted * gain, -np.inf)

    return Level(
        space.stored(Derived(len(table), probability)),
        mapped(np.imag, contexts),
        space.stored(Derived(len(table), usefulness)) if rate else None,
    )


def _total_and_backoff(sums: np.ndarray) -> np.ndarray:
    backoff = np.divide(sums.imag, sums.real, out=np.ones(len(sums)), where=sums.real > 0)
    return _paired(sums.real, backoff, np.complex64)


def _paired(first: Floats, second: Floats, dtype: type) -> np.ndarray:
    """Two values as one complex number, so that one random access reaches both."""
    pairs: np.ndarray = np.empty(len(first), dtype)
    pairs.real, pairs.imag = first, second
    return pairs
