"""One thing that a word may have been meant as, and the evidence for it."""

from dataclasses import dataclass
from math import log

from predictor.loaded_model import LoadedModel

Features = dict[str, float]

RAREST = 2e-8
"""The frequency of a word that the vocabulary lacks."""


@dataclass(eq=False)
class Reading:
    """What one word, or two neighbours, may stand for."""

    text: str
    """In the models' case. It may be several words."""
    features: Features
    joins: int = 0
    """-1 if it also replaces the word before, and 1 if the word after."""
    is_as_typed: bool = False
    chance: float = 1
    """By the last pass that weighed it."""


def commonness(word: str, model: LoadedModel) -> float:
    """The log of the frequency, about 0 for an ordinary word."""
    return log((model.vocabulary.frequency(word) or RAREST) * 1e4)
