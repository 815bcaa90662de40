"""The words that a model can offer, sorted by folded spelling so that a prefix is one range of ids."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from predictor.model.sections import words_in
from predictor.text.words import fold

UNSEEN = 1e-9
"""Stands for the frequency of a word that the vocabulary lacks."""
_RARE_NAME = 1e-6


def prefix_range(keys: Sequence[str], prefix: str) -> tuple[int, int]:
    start = bisect_left(keys, prefix)
    return start, bisect_left(keys, prefix + "\U0010ffff", start)


def largest(values: np.ndarray, count: int) -> np.ndarray:
    """The places of the `count` largest values, in no order."""
    return np.arange(len(values)) if len(values) <= count else values.argpartition(-count)[-count:]


class Vocabulary:
    def __init__(self, sections: dict[str, np.ndarray]) -> None:
        self.words = words_in(sections["words"])
        self.keys = words_in(sections["keys"])
        self.frequencies = sections["frequency"]
        self.unknown_frequency = max(float(sections["unknown_frequency"][0]), 1 / (100 + len(self.words)))
        self._unigram = sections["unigram"]
        self.id: Callable[[str], int | None] = lru_cache(maxsize=1 << 14)(self._id)
        self.frequency = lru_cache(maxsize=1 << 14)(self._frequency)
        self.usual_case = lru_cache(maxsize=1 << 14)(self._usual_case)
        self.likeliest = lru_cache(maxsize=1 << 11)(self._likeliest)

    def index_words(self) -> None:
        """Makes `id` several times as quick. It takes too long to be worth it for one request."""
        # Most keys equal their words, and need no string of their own.
        self.keys = tuple(
            word if word == key else key for word, key in zip(self.words, self.keys, strict=True)
        )
        self.id = dict(zip(self.words, range(len(self.words)), strict=True)).get

    def spelt(self, key: str) -> Sequence[str]:
        """The words with this folded spelling, commonest first."""
        return self.words[slice(*self._spelt_range(key))]

    def priors(self, words: list[str]) -> np.ndarray:
        """The words' probabilities with no context."""
        frequencies = np.fromiter(map(self.frequency, words), np.float64, len(words))
        frequencies[frequencies == 0] = UNSEEN
        return frequencies

    def _spelt_range(self, key: str) -> tuple[int, int]:
        keys = self.keys
        start = stop = bisect_left(keys, key)
        while stop < len(keys) and keys[stop] == key:  # There are too few for a second search to pay.
            stop += 1
        return start, stop

    def _id(self, word: str) -> int | None:
        for id_ in range(*self._spelt_range(fold(word))):
            if self.words[id_] == word:
                return id_
        return None

    def _frequency(self, word: str) -> float:
        """The share of the corpus that is exactly this word, or 0."""
        id_ = self.id(word)
        return 0 if id_ is None else self.frequencies.item(id_)

    def _usual_case(self, word: str) -> str | None:
        """The commonest form that differs from `word` only in case, if the model has one."""
        lower = word.lower()
        for id_ in range(*self._spelt_range(fold(word))):
            if (usual := self.words[id_]).lower() == lower:
                # Many a misspelling is also somebody's surname.
                is_rare = word.islower() and self.frequencies.item(id_) < _RARE_NAME
                return None if is_rare and not self.frequency(word) else usual
        return None

    def _likeliest(self, start: int, stop: int, count: int) -> list[int]:
        """The ids in a range that are likeliest with no context."""
        ids: list[int] = (largest(self._unigram[start:stop], count) + start).tolist()
        return ids
