"""Weighted counts of words, in the one shape that the mixer reads."""

from collections.abc import Callable
from heapq import nlargest
from typing import Protocol

from predictor.text.words import fold


class Tally(Protocol):
    @property
    def total(self) -> float:
        """The weight of every token, punctuation included."""

    @property
    def uses(self) -> float:
        """How many occurrences `total` stands for."""

    @property
    def kinds(self) -> int:
        """How many different tokens there are."""

    @property
    def weight(self) -> Callable[[str], float | None]: ...

    def heaviest(self, key: str, count: int) -> list[str]:
        """Among the tokens whose folded spelling starts with `key`."""


class Followers:
    """The few tokens that have followed one context."""

    def __init__(self, weights: dict[str, float], total: float, uses: float) -> None:
        self._weights = weights
        self.weight = weights.get
        self.total = total
        self.uses = uses
        self.kinds = len(weights)

    def heaviest(self, key: str, count: int) -> list[str]:
        matching = [word for word in self._weights if fold(word).startswith(key)] if key else self._weights
        return (
            list(matching) if len(matching) <= count else nlargest(count, matching, self._weights.__getitem__)
        )
