"""How far to trust each source for one word. `tuning/fit_trust.py` fits the coefficients."""

import tomllib
from functools import cache
from math import exp, log

from predictor.model.ngrams import NextWord
from predictor.paths import RESOURCES
from predictor.sources.tally import Tally

COEFFICIENTS = RESOURCES / "trust.toml"
# People notice at once if what they have just taught is not offered. Leanings undo this where it is wrong.
_EAGERNESS = {"writer2": 0.5, "writer3": 0.5}


def signs(tally: Tally, model: NextWord) -> tuple[float, ...]:
    """What trust depends on: how much the source has seen, how often the same, and how lately; how
    many words of the context the n-gram model knows, and how rare the last one is."""
    uses = max(tally.uses, 1)
    lately = log(tally.total / uses + 1e-3)
    return (1.0, log(uses), log(uses / tally.kinds), lately, len(model.successors), model.rarity)


def trust(kind: str, signs: tuple[float, ...], leaning: float) -> float:
    """The source's weight, where the n-gram model's is 1."""
    return exp(leaning + _EAGERNESS.get(kind, 0) + sum(map(float.__mul__, _coefficients()[kind], signs)))


@cache
def _coefficients() -> dict[str, list[float]]:
    return tomllib.loads(COEFFICIENTS.read_text(encoding="utf-8"))
