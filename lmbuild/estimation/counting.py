"""Counts n-grams, and adjusts the counts as Kneser-Ney smoothing asks."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from lmbuild.arrays import Integers, run_starts
from lmbuild.estimation.corpus import Corpus
from lmbuild.estimation.occurrences import Occurrences, SortedText
from lmbuild.estimation.tables import Ngrams
from lmbuild.progress import Advance
from lmbuild.storage.columns import Column, Rows, mapped, widened
from lmbuild.storage.operations import gather, ones, scatter
from lmbuild.storage.workspace import Workspace
from predictor.text.tokens import BEGIN


@dataclass
class NgramCounts(Ngrams):
    raw: Rows
    adjusted: Rows
    """How many different words come before the n-gram. The raw count where none can: in the
    highest order, and after `<s>`."""
    weight: Rows | None
    """The mean weight of what `adjusted` counts."""


_Run = dict[str, np.ndarray]
"""One bucket's n-grams of one length, with row numbers that count from the start of the bucket."""


def count_ngrams(space: Workspace, corpus: Corpus, order: int, advance: Advance) -> list[NgramCounts]:
    """`advance` gets shares that add up to 1."""
    size, length = len(corpus.tokens), len(corpus.numbers)
    raw = corpus.counts.copy()
    raw[corpus.tokens.index(BEGIN)] = 0
    nothing = np.zeros(size, dtype=np.int32)
    weight: Rows | None = None if corpus.weights is None else np.ones(size, dtype=np.float32)
    tables = [NgramCounts(np.arange(size, dtype=np.int32), nothing, nothing, raw, raw, weight)]
    found, places = _tally(space, corpus, order, advance)
    rows_below = None
    while found:
        columns = found.pop(0)
        context = columns["first_word"]
        if rows_below is not None:
            # An n-gram's context is the shorter one that ends a place earlier.
            row_ending_at = scatter(space, None, places, rows_below, length)
            context = space.stored(gather(space, row_ending_at, columns["context_place"]))
            del row_ending_at
        if weight is not None:
            weight = space.stored(mapped(_mean, columns["total_weight"], columns["raw"]))
        counts = columns["raw"]
        tables.append(NgramCounts(columns["first_word"], columns["suffix"], context, counts, counts, weight))
        rows_below = columns.get("row")
        advance(0.3 / (order - 1))
    for longer, shorter in pairwise(reversed(tables)):
        _adjust(space, shorter, longer)
    return tables


def _tally(
    space: Workspace, corpus: Corpus, order: int, advance: Advance
) -> tuple[list[dict[str, Column]], Column]:
    """Joins the buckets' runs into columns for each order from 2. Also returns the sorted places."""
    text, length = SortedText(space, corpus, order), len(corpus.numbers)
    advance(0.2)
    begin = corpus.tokens.index(BEGIN)

    def count_bucket(bucket: int) -> tuple[Occurrences, list[_Run]]:
        occurrences = text.occurrences(bucket)
        return occurrences, _runs(occurrences, begin)

    found: list[dict[str, Column]] = [{} for _ in range(order - 1)]
    places = space.column(np.int32, length)
    previous: list[int] = []
    for occurrences, runs in space.map(count_bucket, text.buckets):
        first = [int(words[0]) for words in occurrences.words]
        offset = 0
        for size, (columns, run) in enumerate(zip(found, runs, strict=True), start=2):
            if not columns:
                columns.update({name: space.column(values.dtype, length) for name, values in run.items()})
            if first[:size] == previous[:size] and begin not in first[: size - 1]:
                _resume_last_row(columns, run)
            run["suffix"] += offset
            offset = len(columns["raw"])
            if "row" in run:
                run["row"] += offset
            for name, values in run.items():
                columns[name].append(values)
        places.append(occurrences.places)
        previous = [int(words[-1]) for words in occurrences.words]
        advance(0.5 * len(occurrences.places) / length)
    return found, places


def _runs(occurrences: Occurrences, begin: int) -> list[_Run]:
    words = occurrences.words
    is_new, rows = run_starts(words[0]), words[0]
    in_sentence = words[0] != begin
    runs = []
    for size, first_words in enumerate(words[1:], start=2):
        is_new |= run_starts(first_words)
        starts = np.flatnonzero(is_new)
        keep = in_sentence.take(starts)
        firsts = starts[keep]
        raw = np.diff(starts, append=len(rows))[keep].astype(np.int32)
        run: _Run = {"first_word": first_words.take(firsts), "suffix": rows.take(firsts), "raw": raw}
        if size > 2:
            run["context_place"] = occurrences.places.take(firsts) - 1
        if occurrences.weights is not None:
            run["total_weight"] = np.add.reduceat(occurrences.weights, starts, dtype=np.float64)[keep]
        if size < len(words):
            run["row"] = rows = np.cumsum(is_new & in_sentence, dtype=np.int32) - 1
            in_sentence &= first_words != begin
        runs.append(run)
    return runs


def _resume_last_row(columns: dict[str, Column], run: _Run) -> None:
    """A common n-gram's occurrences can fill several buckets."""
    for name in columns.keys() - {"row"}:
        earlier = columns[name].pop()
        if name in ("raw", "total_weight"):
            run[name][:1] += earlier


def _adjust(space: Workspace, shorter: NgramCounts, longer: NgramCounts) -> None:
    extensions = scatter(space, np.add, longer.suffix, ones(len(longer)), len(shorter))
    shorter.adjusted = space.stored(mapped(_unless_none, extensions, extensions, shorter.raw))
    if shorter.weight is not None and longer.weight is not None:
        total = scatter(space, np.add, longer.suffix, widened(longer.weight), len(shorter))
        mean = mapped(_mean, total, extensions)
        shorter.weight = space.stored(mapped(_unless_none, extensions, mean, shorter.weight))


def _unless_none(extensions: Integers, values: np.ndarray, otherwise: np.ndarray) -> np.ndarray:
    return np.where(extensions > 0, values, otherwise)


def _mean(total: np.ndarray, count: Integers) -> np.ndarray:
    return (total / np.maximum(count, 1)).astype(np.float32)  # type: ignore[no-any-return]
