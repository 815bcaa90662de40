"""Finds a word that was typed twice."""

from predictor.proofreading.draft import Draft
from predictor.proofreading.fit import NgramFit

# How much less likely, as a natural log, a sentence must be with the word twice. `had had` costs less.
_DOUBLING_COST = 6.0
# A common word costs little to repeat, so it is enough that it is this much rarer after itself than elsewhere.
_RARE_AFTER_ITSELF = -2.5
_REACH = 3


def is_doubled(draft: Draft, place: int, ngrams: NgramFit) -> bool:
    """Whether the word needlessly repeats the one before. A name may, as in `Bora Bora`."""
    if not draft.is_spaced(place - 1):
        return False
    first, second = draft.words[place - 1].text, draft.words[place].text
    if first.lower() != second.lower() or (len(second) > 1 and not draft.typed[place].islower()):
        return False
    word = [draft.typed[place]]
    if ngrams.log_probability(word * 2) - 2 * ngrams.log_probability(word) < _RARE_AFTER_ITSELF:
        return True
    before, after = draft.tokens(place - _REACH, place), draft.tokens(place + 1, place + 1 + _REACH)
    twice = ngrams.log_probability(before + draft.tokens(place, place + 1) + after)
    return ngrams.log_probability(before + after) - twice > _DOUBLING_COST
