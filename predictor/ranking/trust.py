"""How far to trust each source for one word. `tuning/fit_trust.py` fits the coefficients."""

import tomllib
from functools import cache
from math import exp, log

from predictor.paths import RESOURCES
from predictor.sources.tally import Tally

COEFFICIENTS = RESOURCES / "trust.toml"


def signs(tally: Tally, model_depth: int) -> tuple[float, ...]:
    """What trust depends on: how much the source has seen, how often the same, how lately, and how
    many words of the context the n-gram model knows."""
    uses = max(tally.uses, 1)
    return (1.0, log(uses), log(uses / tally.kinds), log(tally.total / uses + 1e-3), model_depth)


def trust(kind: str, signs: tuple[float, ...], leaning: float) -> float:
    """The source's weight, where the n-gram model's is 1."""
    return exp(leaning + sum(map(float.__mul__, _coefficients()[kind], signs)))


@cache
def _coefficients() -> dict[str, list[float]]:
    return tomllib.loads(COEFFICIENTS.read_text(encoding="utf-8"))
