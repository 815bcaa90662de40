"""Counts n-grams, and adjusts the counts as Kneser-Ney smoothing asks."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from lmbuild.arrays import Floats, Integers, run_starts, stable_order
from lmbuild.estimation.corpus import Corpus
from lmbuild.estimation.tables import Ngrams
from lmbuild.progress import Advance
from predictor.text.tokens import BEGIN


@dataclass
class Counts(Ngrams):
    raw: Integers
    adjusted: Integers
    """How many different words come before the n-gram. The raw count where none can: in the
    highest order, and after `<s>`."""
    weight: Floats | None
    """The mean weight of what `adjusted` counts."""


def count_ngrams(corpus: Corpus, order: int, advance: Advance) -> list[Counts]:
    """Grows every occurrence one word to the left at a time, keeping the occurrences sorted."""
    numbers, size = corpus.numbers, len(corpus.tokens)
    begin = corpus.tokens.index(BEGIN)
    raw = np.bincount(numbers, minlength=size)
    raw[begin] = 0
    nothing = np.zeros(size, dtype=np.int32)
    weight = None if corpus.weights is None else np.ones(size, dtype=np.float32)
    tables = [Counts(np.arange(size, dtype=np.int32), nothing, nothing, raw, raw, weight)]
    ends = np.flatnonzero(numbers != begin).astype(np.int32)
    row_ending_at = numbers
    rows = numbers[ends]
    for length in range(2, order + 1):
        keys = rows.astype(np.int64) * size + numbers[ends - (length - 1)]
        by_key = stable_order(keys)
        keys, ends = keys[by_key], ends[by_key]
        is_new = run_starts(keys)
        firsts = np.flatnonzero(is_new)
        suffix, first_word = (part.astype(np.int32) for part in np.divmod(keys[firsts], size))
        raw = np.diff(firsts, append=len(keys)).astype(np.int32)
        if corpus.weights is not None:
            weight = (np.add.reduceat(corpus.weights[ends], firsts) / raw).astype(np.float32)
        tables.append(Counts(first_word, suffix, row_ending_at[ends[firsts] - 1], raw, raw, weight))
        if length < order:
            rows = np.cumsum(is_new, dtype=np.int32) - 1
            row_ending_at = np.zeros(len(numbers), dtype=np.int32)
            row_ending_at[ends] = rows
            can_grow = (first_word != begin)[rows]
            ends, rows = ends[can_grow], rows[can_grow]
        advance(1)
    for longer, shorter in pairwise(reversed(tables)):
        _adjust(shorter, longer)
    return tables


def _adjust(shorter: Counts, longer: Counts) -> None:
    extensions = np.bincount(longer.suffix, minlength=len(shorter))
    shorter.adjusted = np.where(extensions > 0, extensions, shorter.raw).astype(np.int32)
    if shorter.weight is not None:
        total = np.bincount(longer.suffix, longer.weight, minlength=len(shorter))
        np.divide(total, extensions, out=shorter.weight, where=extensions > 0, casting="same_kind")
