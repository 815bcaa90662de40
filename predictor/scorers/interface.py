"""What the mixer asks of every scorer.

A scorer observes the text, and gives predictions for the next word. A prediction nominates words and
scores them. The mixer finds its weight by its name, in `resources/weights`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from predictor.text.casing import CaseStyle

Phrase = tuple[str, ...]


class Query(NamedTuple):
    """Asks for the word that would follow, were `phrase` written at the caret."""

    history: list[str]
    """The tokens before the caret."""
    phrase: Phrase = ()
    style: CaseStyle = CaseStyle("")
    """The letters typed so far, and their case."""
    deadline: float | None = None
    share: float = 1
    """How likely the phrase is, and so how much work it is worth."""

    def last_tokens(self, count: int) -> list[str]:
        return [*self.history[-count:], *self.phrase][-count:]


class Prediction(ABC):
    """One probability distribution for the next word."""

    name: str

    @abstractmethod
    def nominate(self, key: str, count: int) -> Iterable[str]:
        """About `count` of the likeliest words whose folded spelling starts with `key`."""

    @abstractmethod
    def score(self, words: list[str], prior: np.ndarray) -> np.ndarray:
        """The words' probabilities. `prior` has those that they would have without this prediction."""


class Rescoring(Prediction):
    """A costly prediction, which is asked once the others have been mixed and can refine its answer."""

    @abstractmethod
    def word_starts(self, key: str) -> list[str]:
        """Likely first letters, which may begin a name that only the writer uses."""

    @abstractmethod
    def look_ahead(self, shares: dict[str, float]) -> None:
        """Works further on the likeliest words, if there is time."""

    @abstractmethod
    def discover(self, words: list[str], prior: np.ndarray) -> set[str]:
        """The words that looking ahead has shown, and one that no vocabulary has, if it beats `words`."""

    @abstractmethod
    def read_ahead(self) -> Iterator[None]:
        """Works further in short steps, for the sake of later requests."""


class Scorer(ABC):
    depends_on_letters = False
    """Whether it predicts differently once the word has been begun. Otherwise it is asked once a word."""

    def approach(self, before: str, after: str) -> Iterator[None]:
        """Reads a new text in short steps, so that `observe` is then quick."""
        return iter(())

    def observe(self, before: str, after: str) -> bool:
        """Takes in the text on each side of the word. Returns whether earlier predictions are out of date."""
        return False

    @abstractmethod
    def predict(self, query: Query) -> Sequence[Prediction]: ...


class Rescorer(Scorer):
    """A scorer for the second pass. It is asked at every keystroke."""

    @abstractmethod
    def predict(self, query: Query) -> Sequence[Rescoring]: ...
