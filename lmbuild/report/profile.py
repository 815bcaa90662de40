"""Counts what the report shows about each source."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from lmbuild.arrays import Integers, Mask
from lmbuild.cleaning.collecting import SplitCorpus
from lmbuild.estimation.corpus import Corpus
from lmbuild.estimation.counting import NgramCounts, count_ngrams
from lmbuild.estimation.tables import words_of
from lmbuild.inputs.reading import Extent
from lmbuild.progress import Advance
from lmbuild.storage.columns import Column
from lmbuild.storage.workspace import Workspace
from predictor.safety.block_list import BlockList
from predictor.text.tokens import BEGIN, is_word

LONGEST_NGRAM = 4
TOP = 80
_STAND_IN_STOP_WORDS = 100

Ranked = list[tuple[str, int]]


@dataclass
class Profile:
    """The statistics of one source."""

    name: str
    extent: Extent
    sentences: int
    counts: Integers
    """How often each distinct word occurs, commonest first."""
    lengths: Integers
    """How many running words there are of each length."""
    top: list[Ranked]
    """The commonest n-grams of each length from 1."""
    top_content: list[Ranked]
    """The same, among those that have no stop word."""

    @property
    def words(self) -> int:
        return int(self.counts.sum())

    def words_needed(self, share: float) -> int:
        return int(np.searchsorted(np.cumsum(self.counts), share * self.words)) + 1


class Profiler:
    """Ignores case. Whatever is not a word parts its neighbours, as the start of a sentence does."""

    def __init__(self, space: Workspace, collection: SplitCorpus, blocked: Sequence[str]) -> None:
        self._space, self._collection = space, collection
        numbering = {BEGIN: 0}
        blocks = BlockList(blocked, collection.language.code).blocks
        lowered = (
            token.lower() if is_word(token) and not blocks(token) else BEGIN for token in collection.tokens
        )
        self._renumbered = np.array(
            [numbering.setdefault(token, len(numbering)) for token in lowered], np.int32
        )
        self._words = list(numbering)
        self._lengths = np.fromiter(map(len, self._words), dtype=np.int64)
        stop_words = collection.language.stop_words()
        self._is_stop = np.array([word in stop_words for word in self._words]) if stop_words else None

    def profile(self, name: str, sources: Sequence[int], advance: Advance) -> Profile | None:
        """None if the sources have no words. `advance` gets shares that add up to 1."""
        numbers, sentences = Column(np.int32, 0, self._space.file()), 0
        counts = np.zeros(len(self._words), dtype=np.int32)
        for block in self._collection.blocks():
            if block.source in sources:
                part = np.insert(self._renumbered[block.numbers], block.starts, 0)
                numbers.append(part)
                np.add.at(counts, part, np.int32(1))
                sentences += len(block.lengths)
        counts[0] = 0
        if not counts.any():
            advance(1)
            return None
        corpus = Corpus(self._words, counts, numbers, None, counts, counts / counts.sum())
        tables = count_ngrams(self._space, corpus, LONGEST_NGRAM, advance)
        any_word = np.arange(len(counts)) > 0
        content = any_word & ~self._stop_words(counts)
        top, top_content = (
            [self._commonest(tables[:length], allowed) for length in range(1, LONGEST_NGRAM + 1)]
            for allowed in (any_word, content)
        )
        return Profile(
            name,
            _total([self._collection.extents[source] for source in sources]),
            sentences,
            np.sort(counts[counts > 0])[::-1],
            np.bincount(self._lengths, counts).astype(np.int64),
            top,
            top_content,
        )

    def _stop_words(self, counts: Integers) -> Mask:
        """In a language with no list, the commonest words stand in."""
        if self._is_stop is not None:
            return self._is_stop
        return np.isin(np.arange(len(counts)), np.argsort(-counts, kind="stable")[:_STAND_IN_STOP_WORDS])

    def _commonest(self, tables: list[NgramCounts], allowed: Mask) -> Ranked:
        parts = self._space.scan(len(tables[-1]), partial(_commonest_in, tables, allowed))
        found = [
            (" ".join(self._words[n] for n in row), count) for part in parts for count, *row in part.tolist()
        ]
        return sorted(found, key=lambda entry: (-entry[1], entry[0]))[:TOP]


def _commonest_in(tables: list[NgramCounts], allowed: Mask, rows: slice) -> np.ndarray:
    """A row for each of the best: its count, and then its words."""
    words = words_of(tables, rows)
    counts = np.where(np.logical_and.reduce([allowed[part] for part in words]), tables[-1].raw[rows], 0)
    best = np.flatnonzero(counts >= max(1, np.sort(counts)[-TOP:][0]))
    best = best[np.argsort(-counts[best], kind="stable")[:TOP]]
    return np.stack([part[best] for part in (counts, *words)], axis=1)


def _total(extents: list[Extent]) -> Extent:
    return Extent(
        bytes=sum(extent.bytes for extent in extents),
        lines=sum(extent.lines for extent in extents),
        characters=sum(extent.characters for extent in extents),
        longest_line=max(extent.longest_line for extent in extents),
    )
