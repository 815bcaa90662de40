"""Searches lines for literal text."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import regex

from editor.background.waiting import in_slices
from predictor.text.words import APOSTROPHES

# Characters that look alike, and that a writer does not expect to have to tell apart.
_ALIKE = {character: f"[{group}]" for group in (APOSTROPHES, " \u00a0\u202f") for character in group}
# `can` is no word of `can't`, but a name is one of its possessive.
_WORD_START, _WORD_END = rf"(?<!\w)(?<!\w[{APOSTROPHES}])", rf"(?!\w|[{APOSTROPHES}](?!s\b)\w)"


class Match(NamedTuple):
    line: int
    start: int
    end: int


def compile_query(text: str, *, match_case: bool, whole_words: bool) -> regex.Pattern[str]:
    body = "".join(_ALIKE.get(character) or regex.escape(character) for character in text)
    return regex.compile(
        _WORD_START + body + _WORD_END if whole_words else body, 0 if match_case else regex.IGNORECASE
    )


def matches_in(lines: Sequence[str], number: int, query: regex.Pattern[str]) -> list[Match]:
    return [Match(number, *found.span()) for found in query.finditer(lines[number])]


def next_match(
    lines: Sequence[str], query: regex.Pattern[str], line: int, column: int, *, backward: bool = False
) -> Match | None:
    """The first match from a place onwards, or the last before it, wrapping round the ends."""
    here = matches_in(lines, line, query)
    ahead = [match for match in here if (match.start < column) == backward]
    nearest = -1 if backward else 0
    if ahead:
        return ahead[nearest]
    others = chain(range(line + 1, len(lines)), range(line))
    if backward:
        others = chain(range(line - 1, -1, -1), range(len(lines) - 1, line, -1))
    for number in in_slices(others):
        if query.search(lines[number]):
            return matches_in(lines, number, query)[nearest]
    return here[nearest] if here else None
