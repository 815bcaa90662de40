"""Weighted counts of words, and the prediction that they make."""

from collections.abc import Iterable, Set
from itertools import repeat
from typing import Protocol

import numpy as np

from predictor.scorers.interface import Prediction
from predictor.text.words import fold

_FAVOURITE_SHARE = 0.3


class WordCounts(Protocol):
    @property
    def total(self) -> float:
        """The weight of every token, punctuation included."""

    @property
    def uses(self) -> float:
        """How many occurrences `total` stands for."""

    @property
    def kinds(self) -> int:
        """How many different tokens there are."""

    def weights(self, words: list[str]) -> Iterable[float]: ...

    def heaviest(self, key: str, count: int) -> list[str]:
        """Among the tokens whose folded spelling starts with `key`."""


class CountsPrediction(Prediction):
    """Predicts each word by its share of some counts."""

    def __init__(self, counts: WordCounts, family: str, order: int, owner: str = "") -> None:
        """`order` is 1 for single words, 2 for the followers of the last word, and so on.

        Counts of one `family` start with the same weight. Each `owner` then earns a bias of its own.
        """
        self.counts = counts
        self.order = order
        self.name = f"{family}{order}"
        self.bias_name = f"{owner or family} {order}"

    def nominate(self, key: str, count: int) -> list[str]:
        return self.counts.heaviest(key, count)

    def score(self, words: list[str], prior: np.ndarray) -> np.ndarray:
        return np.fromiter(self.counts.weights(words), np.float64, len(words)) / self.counts.total


class Followers:
    """The few tokens that have followed one context."""

    def __init__(self, weights: dict[str, float], uses: float, hidden: Set[str] = frozenset()) -> None:
        """The `hidden` tokens are never given, but count towards the total."""
        self._weights = {word: weights[word] for word in weights if word not in hidden} if hidden else weights
        self.total = sum(weights.values())
        self.uses = uses
        self.kinds = len(weights)
        self.has_favourite = max(self._weights.values()) >= _FAVOURITE_SHARE * self.total

    def weights(self, words: list[str]) -> Iterable[float]:
        return map(self._weights.get, words, repeat(0.0))

    def heaviest(self, key: str, count: int) -> list[str]:
        matching = [word for word in self._weights if fold(word).startswith(key)] if key else self._weights
        return sorted(matching, key=self._weights.__getitem__, reverse=True)[:count]
