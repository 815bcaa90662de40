"""How likely each key is to be the one wanted next."""

from collections.abc import Iterable
from functools import cache

from predictor import Predictor
from predictor.editing.edits import Caret
from predictor.editing.spacing import CLAUSE_MARKS
from predictor.text.words import WORD, word_before

_STILL_TYPED = 0.02
"""The share of its chance that a word on a chip keeps, since chips are sometimes missed."""


def key_chances(predictor: Predictor, caret: Caret, chips: Iterable[str] = ()) -> dict[str, float]:
    """Whoever looks for a letter has passed over the `chips`, so their words hardly count."""
    before = caret.before
    if before[-1:] in CLAUSE_MARKS:
        return {" ": 1.0}
    after = cache(lambda letters: predictor.next_letters(before + letters, caret.after))
    chances, typed = dict(after("")), word_before(before, predictor.language).lower()
    for word in {chip.lower() for chip in chips if WORD.fullmatch(chip)}:
        if word.startswith(typed):
            rest, chance = word[len(typed) :] + " ", 1.0
            for done, letter in enumerate(rest):
                chance *= after(rest[:done]).get(letter, 0)
            if rest[0] in chances:
                chances[rest[0]] -= (1 - _STILL_TYPED) * chance
    total = sum(chances.values())
    return {key: chance / total for key, chance in chances.items()}
