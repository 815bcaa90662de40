"""Marks the lines that follow a greeting or a sign-off, and removes the names of the people in a corpus."""

from collections.abc import Iterable, Iterator
from functools import cache
from zlib import crc32

import regex

from predictor.text.language import listed
from predictor.text.letters import OPENING, SIGNATURE, mark_after

MARK_CHUNKS = {chr(0xD801): OPENING, chr(0xD802): SIGNATURE}
"""Chunks that no decoded text can hold, and the tokens that they stand for."""
REMOVED = " \ufffd "

_CHUNKS = {mark: chunk for chunk, mark in MARK_CHUNKS.items()}
_NAMES_A_SURNAME, _DRAWN_FROM = 2, 12
_NAME = r"\p{Lu}[\p{L}'’-]+"
_SIGNED = regex.compile(rf"\s*{_NAME}(?: {_NAME}){{0,2}}\s*")


def marked_lines(lines: Iterable[str], code: str, *, mask_names: bool) -> Iterator[str]:
    mark = None
    for line in lines:
        if not line.strip():
            continue
        following = mark_after(line, code)
        if mask_names and mark == SIGNATURE and not following and _SIGNED.fullmatch(line):
            line = REMOVED
        yield f"{_CHUNKS[mark]} {line}" if mark and not following else line
        mark = following


def without_titled_names(text: str, code: str) -> str:
    """A corpus's `Mr. Darcy` is nobody whom the writer will address.

    Some such names become the language's commonest surnames, so that a model has those to offer.
    """
    surnames = listed(code, "surnames")

    def replaced(found: regex.Match[str]) -> str:
        # The words that follow count too, or one much-named character would make one surname common.
        draw = crc32(text[found.start() : found.end() + _DRAWN_FROM].encode(errors="replace"))
        if not surnames or draw % _NAMES_A_SURNAME:
            return found[1] + REMOVED
        return found[1] + surnames[draw // _NAMES_A_SURNAME % len(surnames)]

    return _titled_name(code).sub(replaced, text) if listed(code, "titles") else text


@cache
def _titled_name(code: str) -> regex.Pattern[str]:
    titles = "|".join(listed(code, "titles"))
    return regex.compile(rf"\b((?:(?:{titles})\.? )++){_NAME}")
