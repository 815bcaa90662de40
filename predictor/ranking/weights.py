"""How much each scorer counts for in the mixture. `tuning/fit_weights.py` fits the numbers."""

import tomllib
from collections.abc import Mapping
from functools import cache
from math import exp, log
from typing import NamedTuple

import numpy as np

from predictor.paths import RESOURCES
from predictor.scorers.counts import WordCounts
from predictor.scorers.ngram import NgramPrediction

FITTED = RESOURCES / "weights"
# People notice at once if what they have just taught is not offered. Biases undo this where it is wrong.
_EAGERNESS = {"writer2": 0.5, "writer3": 0.5}


def features(counts: WordCounts, ngram: NgramPrediction) -> tuple[float, ...]:
    """What the weight of counts depends on: how much they have seen, how often the same, and how lately;
    how many words of the context the n-gram model knows, and how rare the last one is."""
    uses = max(counts.uses, 1)
    lately = log(counts.total / uses + 1e-3)
    return (1.0, log(uses), log(uses / counts.kinds), lately, ngram.depth, ngram.rarity)


class MixWeights(NamedTuple):
    """Models are multiplied, which rewards words on which they agree. Counts are added, which keeps
    words that only one of them knows."""

    coefficients: dict[str, list[float]]
    """For each name of counts, those of its `features`."""
    powers: dict[str, float]
    """For each model of the first pass, by name."""
    word_fit_power: float
    """Counts know little grammar, so they are scaled by how well the models say that each word fits.
    This is for counts of single words."""
    follower_fit_power: float
    rescoring_power: float = 0
    first_pass_floor: float = 0
    """Lets the second pass offer words that the first lacks."""
    frequency_floor: float = 0
    first_pass_share: float = 0
    """Keeps words that the second pass has no hope for."""

    def of_counts(self, name: str, features: tuple[float, ...], bias: float) -> float:
        """Their weight, where that of the models together is 1."""
        weighted = sum(map(float.__mul__, self.coefficients[name], features, strict=True))
        return exp(bias + _EAGERNESS.get(name, 0) + weighted)

    def components(
        self,
        models: Mapping[str, np.ndarray],
        counts: np.ndarray,
        has_context: np.ndarray,
        rescored: np.ndarray | None,
    ) -> np.ndarray:
        """A row of the models' joint probabilities, and then one for each row of `counts`.

        `models` has the words' probabilities by name, and their `frequency`. The n-grams stand in for a
        model that has given none. `has_context` is a column, true for counts of followers.
        """
        frequency, joint = models["frequency"], models["frequency"]
        for name, power in self.powers.items():
            joint = joint * (models.get(name, models["ngram"]) / frequency) ** power
        if rescored is not None:
            power = self.rescoring_power
            joint = (
                rescored**power * (joint + self.first_pass_floor) ** (1 - power)
                + self.first_pass_share * joint
            )
        fit = (joint + self.frequency_floor) / (frequency + self.frequency_floor)
        fits = fit ** np.where(has_context, self.follower_fit_power, self.word_fit_power)
        return np.concatenate([joint[None], counts * fits])


@cache
def fitted_weights(strongest_model: str, language_code: str) -> MixWeights:
    """Each file is named after the strongest model that takes part: `ngram`, `lstm` or `transformer`.

    A language's own, such as `lstm-fi.toml`, comes before the one that was fitted on English.
    """
    own = FITTED / f"{strongest_model}-{language_code}.toml"
    path = own if own.is_file() else FITTED / f"{strongest_model}.toml"
    return MixWeights(**tomllib.loads(path.read_text(encoding="utf-8")))
