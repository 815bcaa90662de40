"""Sorts every place in the text by the words that end there, last word first.

In that order the occurrences of any n-gram, of any length, are neighbours, and the n-grams come in
the order of KenLM's trie.
"""

from dataclasses import dataclass

import numpy as np

from lmbuild.arrays import Floats, Integers, order_by
from lmbuild.estimation.corpus import Corpus
from lmbuild.storage.operations import Buckets, bucket_count
from lmbuild.storage.workspace import Workspace

_SAMPLES_A_BUCKET = 200


@dataclass
class Occurrences:
    """Places in the corpus, and the words that end at each."""

    words: list[Integers]
    """The word at each place, the word before it, and so on back."""
    places: Integers
    weights: Floats | None


class SortedText:
    """Bucket after bucket, the occurrences are in order."""

    def __init__(self, space: Workspace, corpus: Corpus, order: int) -> None:
        self._corpus, self._order = corpus, order
        self._bits = len(corpus.tokens).bit_length()
        # One word is not enough to deal by: a twentieth of all places hold a full stop.
        self._key_words = min(order, 63 // self._bits)
        length = len(corpus.numbers)
        count = bucket_count(length)
        step = length // (_SAMPLES_A_BUCKET * count) + 1
        samples = space.scan(length, lambda rows: self._key([words[::step] for words in self._words(rows)]))
        sample = np.sort(np.concatenate(list(samples)))
        self._splitters = sample[np.arange(1, count) * len(sample) // count]
        lowest_keys = np.arange(len(corpus.tokens) + 1) << self._bits * (self._key_words - 1)
        reached = np.searchsorted(self._splitters, lowest_keys).astype(np.int16)
        self._bucket_of_word = np.where(reached[:-1] == reached[1:], reached[:-1], -1)
        self._buckets = Buckets(space, length, count, self._deal)
        self.buckets = self._buckets.filled()

    def occurrences(self, bucket: int) -> Occurrences:
        records = self._buckets.records(bucket)
        ranked = order_by([(records[:, back], self._bits) for back in range(self._order)])
        fields = list(np.ascontiguousarray(records.take(ranked, axis=0).T))
        weights = None if self._corpus.weights is None else fields.pop().view(np.float32)
        return Occurrences(fields[:-1], fields[-1], weights)

    def _words(self, rows: slice) -> list[Integers]:
        first = rows.start - self._order + 1
        numbers = np.pad(self._corpus.numbers[max(first, 0) : rows.stop], (max(-first, 0), 0))
        return [numbers[self._order - 1 - back : len(numbers) - back] for back in range(self._order)]

    def _key(self, words: list[Integers]) -> Integers:
        key = words[0].astype(np.int64)
        for earlier in words[1 : self._key_words]:
            key <<= self._bits
            key |= earlier
        return key

    def _deal(self, rows: slice) -> tuple[Integers, list[np.ndarray]]:
        words = self._words(rows)
        buckets = self._bucket_of_word.take(words[0])
        unsettled = np.flatnonzero(buckets < 0)
        keys = self._key([part.take(unsettled) for part in words[: self._key_words]])
        buckets[unsettled] = np.searchsorted(self._splitters, keys, side="right")
        weights = [] if self._corpus.weights is None else [self._corpus.weights[rows]]
        return buckets, [*words, np.arange(rows.start, rows.stop, dtype=np.int32), *weights]
