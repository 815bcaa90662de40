"""Finds a word that was typed twice."""

import tomllib
from functools import cache

from predictor.paths import RESOURCES
from predictor.proofreading.draft import Draft
from predictor.proofreading.fit import NgramFit
from predictor.text.language import Language

# How much less likely, as a natural log, a sentence must be with the word twice. `had had` costs less.
_DOUBLING_COST = 6.0
_REACH = 3


def is_doubled(draft: Draft, place: int, ngrams: NgramFit, language: Language) -> bool:
    """Whether the word needlessly repeats the one before. A name may, as in `Bora Bora`."""
    if not draft.is_spaced(place - 1):
        return False
    first, second = draft.words[place - 1].text, draft.words[place].text
    if first.lower() != second.lower() or (len(second) > 1 and not draft.typed[place].islower()):
        return False
    if second.lower() in _never_doubled(language):
        return True
    before, after = draft.tokens(place - _REACH, place), draft.tokens(place + 1, place + 1 + _REACH)
    twice = ngrams.log_probability(before + draft.tokens(place, place + 1) + after)
    return ngrams.log_probability(before + after) - twice > _DOUBLING_COST


@cache
def _never_doubled(language: Language) -> frozenset[str]:
    """A common word costs little to repeat, so the n-grams would let it pass."""
    exceptions = tomllib.loads((RESOURCES / "spelling" / "doubled.toml").read_text(encoding="utf-8"))
    return language.stop_words().difference(exceptions.get(language.code, "").split())
