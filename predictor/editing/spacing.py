"""Smart spaces: the space that follows a suggestion gives way to what is typed next.

Only that space is ever touched, so numbers, file names and addresses are typed as they are.
"""

import regex

from predictor.editing.edits import Caret, Edit
from predictor.editing.quotes import closes_quotation
from predictor.text.language import Language

CLAUSE_MARKS = frozenset(".,!?:;)]}…")
_CONNECTORS = frozenset("-/")
_ENDING = regex.compile(r"(?i)'(?:s|d|m|t|ll|re|ve)")


def joins_word_before(mark: str, before: str, language: Language) -> bool:
    """Whether `mark` is written with no gap after the word that `before` ends in."""
    if mark in language.spaced_marks or (mark == "»" and language.spaced_marks):
        return False
    return mark in CLAUSE_MARKS or mark in _CONNECTORS or closes_quotation(mark, before, language)


def type_character(caret: Caret, character: str, language: Language) -> Edit | None:
    """The edit for a key that an automatic space gives way to, or None if it types as usual."""
    if caret.since_space is None:
        return None
    if caret.since_space:
        return _join_ending(caret.before[-caret.since_space :], character)
    if character == " ":
        return Edit()
    if character == "\n":
        return Edit("\n", remove_before=1)
    if not joins_word_before(character, caret.before[:-1], language):
        return None
    if not caret.after[:1].strip():
        return Edit(character, remove_before=1)
    # The space also parts the word from the next one, so it moves behind the mark.
    if character in _CONNECTORS:
        return Edit(character, remove_before=1, trail=" ")
    return Edit(character + " ", remove_before=1, automatic_space=True)


def _join_ending(typed: str, character: str) -> Edit | None:
    """A straight apostrophe may open a quotation, so `John 's` is joined only once it is whole."""
    if character.isalnum() or not _ENDING.fullmatch(typed):
        return None
    return Edit(typed + character, remove_before=len(typed) + 1)
