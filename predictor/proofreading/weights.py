"""Turns the evidence for each reading of a word into its probability, by logistic regression."""

import tomllib
from dataclasses import dataclass
from functools import cache
from math import exp
from pathlib import Path

from predictor.paths import RESOURCES
from predictor.proofreading.reading import Features, Reading


@dataclass(frozen=True)
class Weights:
    """For one pass: `ngram`, `lstm` or `transformer`. Each pass also has the evidence of those before it."""

    known: Features
    """A weight for each feature, when the typed word is a real one."""
    unknown: Features
    threshold: float
    """If this is the last pass, how likely a real word must be to be wrong, to be marked."""

    def ranked(self, readings: list[Reading], *, is_known: bool) -> list[Reading]:
        """Likeliest first, with their chances set."""
        weights = self.known if is_known else self.unknown
        scores = [
            sum([weights.get(name, 0) * value for name, value in reading.features.items()])
            for reading in readings
        ]
        best = max(scores, default=0)
        odds = [exp(score - best) for score in scores]
        total = sum(odds)
        for reading, share in zip(readings, odds, strict=True):
            reading.chance = share / total
        return sorted(readings, key=lambda reading: -reading.chance)


def weights_path(name: str) -> Path:
    return RESOURCES / "weights" / f"proofreading-{name}.toml"


@cache
def weights_for(name: str) -> Weights:
    return Weights(**tomllib.loads(weights_path(name).read_text(encoding="utf-8")))
