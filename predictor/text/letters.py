"""Recognises the lines that frame a letter, since what follows them is unlike what follows other lines."""

from functools import cache

import regex

from predictor.text.language import language_table, listed

OPENING = "<opening>"
"""The token that starts the first sentence after a greeting."""
SIGNATURE = "<signature>"
"""The token that starts the line after a sign-off."""
LETTER_MARKS = frozenset((OPENING, SIGNATURE))
_LONGEST_LINE = 80

_WORD = r"[^\s.,:!?]+"
_NAME = r"[^\s\p{Ll},:!?][^\s,:!?]*"


def mark_after(line: str, language_code: str) -> str | None:
    """The token that stands before the next line's first word, if `line` is a greeting or a sign-off.

    >>> mark_after("Dear Dr. Lee,", "en"), mark_after("Kind regards", "en"), mark_after("Eggs, milk,", "en")
    ('<opening>', '<signature>', None)
    """
    found = len(line) <= _LONGEST_LINE and _frame(language_code).fullmatch(" ".join(line.split()))
    return (OPENING if found["greeting"] else SIGNATURE) if found else None


def mark_at_end(text: str, end: int, language_code: str) -> str | None:
    """For the line of `text` that stops at `end`. Only as much of it is read as could matter."""
    lines = f"{text[max(end - _LONGEST_LINE - 1, 0) : end]} ".splitlines()
    return mark_after(lines[-1][:-1], language_code)


def ends_in_greeting(text: str, language_code: str) -> bool:
    """Whether the last line of `text` is a greeting that has yet to get its comma."""
    line = f"{text[-_LONGEST_LINE:]},".splitlines()[-1]
    return line.count(",") == 1 and mark_after(line, language_code) == OPENING


def opens_small(language_code: str) -> bool:
    """Whether a greeting that ends in a comma is followed by a small letter, as in German."""
    return bool(language_table(language_code).get("small_after_greeting"))


@cache
def _frame(code: str) -> regex.Pattern[str]:
    """Without its comma or colon, a greeting is told from a sentence by having little in it but names."""
    return regex.compile(
        rf"""
          (?: {_WORD},?\ ){{0,4}}? (?i:\L<sign_offs>) \ ?[,.!]?
        | (?P<greeting> ¡?(?i:\L<greetings>)
            (?: (?:,?\ (?:{_NAME}|{_WORD})){{0,6}} \ ?[,:]
              | (?:,?\ {_WORD})? (?:,?\ {_NAME}){{0,4}} \ ?[.!]? ))
        """,
        regex.VERBOSE,
        # An empty list would match the empty string.
        sign_offs=listed(code, "sign_offs", ";") or ["\n"],
        greetings=listed(code, "greetings", ";") or ["\n"],
    )
