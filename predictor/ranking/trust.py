"""How far to trust each model and source for one word. `tuning/fit_trust.py` fits the numbers."""

import tomllib
from functools import cache
from math import exp, log
from typing import NamedTuple

import numpy as np

from predictor.model.ngrams import NextWord
from predictor.paths import RESOURCES
from predictor.sources.tally import Tally

FITTED = RESOURCES / "trust"
# People notice at once if what they have just taught is not offered. Leanings undo this where it is wrong.
_EAGERNESS = {"writer2": 0.5, "writer3": 0.5}


def signs(tally: Tally, model: NextWord) -> tuple[float, ...]:
    """What trust depends on: how much the source has seen, how often the same, and how lately; how
    many words of the context the n-gram model knows, and how rare the last one is."""
    uses = max(tally.uses, 1)
    lately = log(tally.total / uses + 1e-3)
    return (1.0, log(uses), log(uses / tally.kinds), lately, model.depth, model.rarity)


class Trust(NamedTuple):
    """The models are multiplied, which rewards words on which they agree. The sources are added, which
    keeps words that only one of them knows."""

    coefficients: dict[str, list[float]]
    """For each kind of source, those of its `signs`."""
    ngram_power: float
    word_fit_power: float
    """A source knows little grammar, so its counts are scaled by how well the models say each word fits.
    This is for counts of single words."""
    follower_fit_power: float
    recurrent_power: float = 0
    neural_power: float = 0
    ngram_floor: float = 0
    """Lets the neural model offer words that the others lack."""
    frequency_floor: float = 0
    ngram_share: float = 0
    """Keeps words that the neural model has no hope for."""

    def weight(self, kind: str, signs: tuple[float, ...], leaning: float) -> float:
        """A source's, where the models' is 1."""
        return exp(
            leaning + _EAGERNESS.get(kind, 0) + sum(map(float.__mul__, self.coefficients[kind], signs))
        )

    def opinions(
        self, evidence: np.ndarray, has_context: np.ndarray, neural: np.ndarray | None
    ) -> np.ndarray:
        """The models' joint probability for each word, and then each source's.

        `has_context` is a column, true for the sources that count followers.
        """
        frequency, ngram, recurrent = evidence[:3]
        fit = (ngram / frequency) ** self.ngram_power * (recurrent / frequency) ** self.recurrent_power
        own = frequency * fit
        if neural is not None:
            product = neural**self.neural_power * (own + self.ngram_floor) ** (1 - self.neural_power)
            own = product + self.ngram_share * own
            fit = (own + self.frequency_floor) / (frequency + self.frequency_floor)
        fits = np.where(has_context, fit**self.follower_fit_power, fit**self.word_fit_power)
        return np.concatenate([own[None], evidence[3:] * fits])


@cache
def fitted_trust(strongest_model: str) -> Trust:
    """`strongest_model` is `ngram`, `recurrent` or `neural`."""
    return Trust(**tomllib.loads((FITTED / f"{strongest_model}.toml").read_text(encoding="utf-8")))
