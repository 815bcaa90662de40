"""The grey text at the caret that shows what Tab would take."""

import re

from predictor.editing.accepting import accept
from predictor.editing.edits import Caret
from predictor.text.language import Language
from predictor.text.words import word_before

ARROW = " → "
"""Starts a ghost text that would change typed letters."""


def one_line(suggestion: str) -> str:
    """A suggestion of several lines, as it is shown on one."""
    return suggestion.replace("\n", " ¶ ").replace("\t", " ")


def next_word(suggestion: str) -> tuple[str, str]:
    """The first word of a suggestion, and the rest. A space between them is dropped.

    A line end stays with the word, and so does a mark that French sets apart.

    >>> next_word("let me know"), next_word("Yours,\\nAda")
    (('let', 'me know'), ('Yours,\\n', 'Ada'))
    """
    found = re.match(r"(\s*\S*(?:[^\S\n][?!:;](?!\S))?)(\s*)", suggestion)
    assert found
    return found[1] if found[2] == " " else found[0], suggestion[found.end() :]


def ghost_text(caret: Caret, suggestion: str, language: Language, *, smart_spacing: bool = True) -> str:
    """The letters still to come, or an arrow and the whole suggestion if it changes typed ones.

    Empty where Tab must type a tab, and where taking the suggestion would add no letter.
    """
    if not suggestion or not caret.before.rpartition("\n")[2].strip():
        return ""
    # Someone who only moves through a line is reading it, and nothing should cover its words.
    if not caret.run and caret.after.partition("\n")[0].strip():
        return ""
    typed = word_before(caret.before, language)
    inserted = accept(caret, suggestion, language, smart_spacing=smart_spacing).insert.rstrip(" ")
    return one_line(inserted.removeprefix(typed) if inserted.startswith(typed) else ARROW + suggestion)
