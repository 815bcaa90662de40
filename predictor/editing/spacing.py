"""Smart spaces: the space that follows a suggestion gives way to what is typed next.

Only what a suggestion added is ever touched, so numbers, file names and addresses are typed as they are.
"""

import regex

from predictor.editing.edits import Caret, Edit
from predictor.editing.marks import type_over_mark
from predictor.editing.quotes import closes_quotation
from predictor.text.language import Language

CLAUSE_MARKS = frozenset(".,!?:;)]}…")
_CONNECTORS = frozenset("-/@—")
_EMPHASIS = frozenset("*_`")
_ENDING = regex.compile(r"(?i)'(?:s|d|m|t|ll|re|ve)")


def joins_word_before(mark: str, before: str, language: Language) -> bool:
    """Whether `mark` is written with no gap after the word that `before` ends in."""
    if mark in language.spaced_marks or (mark == "»" and language.spaced_marks):
        return False
    if mark in _CONNECTORS:
        is_spaced_dash = mark == "—" and language.code != "en"
        return not is_spaced_dash and (before[-1:].isalnum() or before[-1:] + mark == ":/")
    if mark in _EMPHASIS:
        return _closes_emphasis(mark, before)
    return mark in CLAUSE_MARKS or closes_quotation(mark, before, language)


def type_character(caret: Caret, character: str, language: Language) -> Edit | None:
    """The edit for a key that an automatic space or mark gives way to, or None if it types as usual."""
    if edit := type_over_mark(caret, character, language):
        return edit
    if caret.since_space is None:
        return None
    if caret.since_space:
        return _join_ending(caret.before[: -caret.since_space], caret.before[-caret.since_space :], character)
    if character == " ":
        return Edit()
    if character == "\n":
        return Edit("\n", remove_before=1)
    if not joins_word_before(character, caret.before[:-1], language):
        return None
    if not caret.after[:1].strip():
        return Edit(character, remove_before=1)
    # The space also parts the word from the next one, so it moves behind the mark.
    if character in _CONNECTORS | _EMPHASIS:
        return Edit(character, remove_before=1, trail=" ")
    return Edit(character + " ", remove_before=1, automatic_space=True)


def _closes_emphasis(mark: str, before: str) -> bool:
    """Whether the paragraph's last run of this Markdown mark opens something."""
    runs = rf"(?r)(?P<opening>(?<![\w{mark}.,!?])[{mark}]+(?=[^\s{mark}]))|[{mark}]+"
    last = regex.search(runs, before.rpartition("\n")[2])
    return last is not None and last["opening"] is not None


def _join_ending(before: str, typed: str, character: str) -> Edit | None:
    """A straight apostrophe may open a quotation, so `John 's` is joined only once it is whole."""
    is_plural = typed == "'" and before.endswith("s ") and (character.isspace() or character in ",!?")
    if character.isalnum() or not before[-2:-1].isalpha() or not (is_plural or _ENDING.fullmatch(typed)):
        return None
    return Edit(typed + character, remove_before=len(typed) + 1)
