"""Finds the entries in a list of words, saved as lines, from a spreadsheet or by Gboard."""

import csv
import re
import unicodedata
from typing import NamedTuple

from predictor.errors import ForewordError
from predictor.translation import tr

_HEADING = re.compile(
    r"(?:(?:bad|blocked|banned|swear|my)[ _-]?)?(?:word|term|text|entry|profanity)s?"
    r"|wort|wörter|mots?|sanat?|слов[оа]",
    re.I,
)
_NOT_AN_ENTRY = re.compile(r"\s*#|sep=.$")
_GBOARD = re.compile(r'^[ \t"]*# ?Gboard Dictionary version', re.I | re.M)
_LANGUAGE_TAG = re.compile(r"[a-z]{2}|[a-z]{2,3}(?:[-_][A-Z0-9]\w{1,3})+")
_HEADING_ROWS = 5
_DELIMITERS = ",;\t|"
_MOST_CHARACTERS, _MOST_CELLS = 20_000_000, 1_000_000


class GboardEntry(NamedTuple):
    shortcut: str
    """Often empty."""
    text: str
    """A word or a phrase."""


def listed_entries(text: str, name: str) -> list[str]:
    """Every cell that has a letter; or, under a heading such as `word`, only those of that column."""
    if (gboard := gboard_entries(text, name)) is not None:
        return list(dict.fromkeys(entry.text for entry in gboard))
    lines = unicodedata.normalize("NFKC", text).replace("\0", "").splitlines()
    lines = [line for line in lines if not _NOT_AN_ENTRY.match(line)]
    rows = _rows(lines, max(_DELIMITERS, key="".join(lines).count), name)
    return list(dict.fromkeys(filter(_has_letter, _cells(rows, name))))


def gboard_entries(text: str, name: str) -> list[GboardEntry] | None:
    """None unless the text is Gboard's export, whose rows are a shortcut, a word and a language."""
    if len(text) > _MOST_CHARACTERS or sum(map(text.count, "\n\r" + _DELIMITERS)) > _MOST_CELLS:
        raise ForewordError(tr("{name} is too long for a list of words. Is it the right file?", name=name))
    if not _GBOARD.search("\n".join(text[:1000].splitlines())):
        return None
    lines = unicodedata.normalize("NFC", text).replace("\0", "").splitlines()
    lines = [line for line in lines if not _NOT_AN_ENTRY.match(line.removeprefix('"').replace("\t", "_"))]
    # Gboard quotes nothing, so unless every row is quoted, a quote is part of the text.
    if any("\t" in line and not line.lstrip().startswith('"') for line in lines):
        rows = [[cell.strip() for cell in line.split("\t")] for line in lines]
    else:  # A spreadsheet has saved it again.
        rows = _rows(lines, max(_DELIMITERS, key="".join(lines).count), name)
    # An editor that trims lines takes the tab after an empty shortcut.
    rows = [["", *row] if len(row) == 1 or _is_word_and_language(row) else row for row in rows]
    return list(dict.fromkeys(GboardEntry(*row[:2]) for row in rows if row[1]))


def _is_word_and_language(row: list[str]) -> bool:
    return len(row) == 2 and bool(row[0] and _LANGUAGE_TAG.fullmatch(row[1]))


def _rows(lines: list[str], delimiter: str, name: str) -> list[list[str]]:
    try:
        # Line by line, so that an unclosed quote cannot swallow the entries after it.
        table = (next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in lines)
        return [[cell.strip() for cell in row] for row in table if "".join(row).strip()]
    except csv.Error as error:
        raise ForewordError(
            tr("{name} is not a list of words: {reason}.", name=name, reason=error)
        ) from error


def _cells(rows: list[list[str]], name: str) -> list[str]:
    for number, row in enumerate(rows[:-1][:_HEADING_ROWS]):
        # Only a title may stand above the heading.
        for column, cell in enumerate(row if number == 0 or len(row) > 1 else ()):
            if _HEADING.fullmatch(cell):
                return [below[column] for below in rows[number + 1 :] if column < len(below)]
    widths = [sum(map(_has_letter, row)) for row in rows]
    if len(rows) > 1 and 1 < min(widths) == max(widths):
        raise ForewordError(
            tr('{name} has several columns of words. Head the one to use with "word".', name=name)
        )
    return [cell for row in rows for cell in row]


def _has_letter(cell: str) -> bool:
    return any(map(str.isalpha, cell))
