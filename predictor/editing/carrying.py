"""Carries a slow model's suggestions over to the next letters of the same word."""

from typing import NamedTuple

from predictor.editing.edits import Caret
from predictor.text.language import Language
from predictor.text.words import word_before


class Answer(NamedTuple):
    caret: Caret
    ranked: list[str]


def goes_on_from(typed: str, suggestion: str) -> bool:
    """Whether a suggestion starts with these letters. A small letter may stand for a capital."""
    return suggestion.startswith(typed) or suggestion.lower().startswith(typed)


def with_carried(slow: Answer, quick: Answer, count: int, language: Language) -> list[str]:
    """Puts the slow model's earlier suggestions that still fit before the quick model's present ones.

    The word that the writer is heading for then stays on its chip, however late the slow model is.

    >>> slow = Answer(Caret("She speaks "), ["Italian", "English"])
    >>> with_carried(slow, Answer(Caret("She speaks I"), ["In", "It"]), 2, Language.named("en"))
    ['Italian', 'In']
    """
    before, earlier = quick.caret.before, slow.caret.before
    typed = word_before(before, language)
    is_same_word = before.startswith(earlier) and 0 < len(before) - len(earlier) <= len(typed)
    if not is_same_word or slow.caret.after != quick.caret.after:
        return quick.ranked
    carried = [each for each in slow.ranked if goes_on_from(typed, each) and each != typed]
    # A snippet, or a correction, that these very letters call for keeps the lead.
    lead = [each for each in quick.ranked[:1] if not goes_on_from(typed, each)]
    return list(dict.fromkeys([*lead, *carried, *quick.ranked]))[:count]
