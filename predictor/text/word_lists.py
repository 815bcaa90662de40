"""Finds the entries in a list of words, saved as lines or from a spreadsheet."""

import csv
import re
import unicodedata

from predictor.errors import ForewordError

_HEADING = re.compile(
    r"(?:(?:bad|blocked|banned|swear|my)[ _-]?)?(?:word|term|text|entry|profanity)s?"
    r"|wort|wörter|mots?|sanat?|слов[оа]",
    re.I,
)
_NOT_AN_ENTRY = re.compile(r"\s*#|sep=.$")
_HEADING_ROWS = 5
_DELIMITERS = ",;\t|"
_MOST_CHARACTERS, _MOST_CELLS = 20_000_000, 1_000_000


def listed_entries(text: str, name: str) -> list[str]:
    """Every cell that has a letter; or, under a heading such as `word`, only those of that column."""
    if len(text) > _MOST_CHARACTERS or sum(map(text.count, "\n\r" + _DELIMITERS)) > _MOST_CELLS:
        raise ForewordError(f"{name} is too long for a list of words. Is it the right file?")
    lines = unicodedata.normalize("NFKC", text).replace("\0", "").splitlines()
    lines = [line for line in lines if not _NOT_AN_ENTRY.match(line)]
    delimiter = max(_DELIMITERS, key="".join(lines).count)
    try:
        # Line by line, so that an unclosed quote cannot swallow the entries after it.
        table = (next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in lines)
        rows = [[cell.strip() for cell in row] for row in table if "".join(row).strip()]
    except csv.Error as error:
        raise ForewordError(f"{name} is not a list of words: {error}.") from error
    return list(dict.fromkeys(filter(_has_letter, _cells(rows, name))))


def _cells(rows: list[list[str]], name: str) -> list[str]:
    for number, row in enumerate(rows[:-1][:_HEADING_ROWS]):
        # Only a title may stand above the heading.
        for column, cell in enumerate(row if number == 0 or len(row) > 1 else ()):
            if _HEADING.fullmatch(cell):
                return [below[column] for below in rows[number + 1 :] if column < len(below)]
    widths = [sum(map(_has_letter, row)) for row in rows]
    if len(rows) > 1 and 1 < min(widths) == max(widths):
        raise ForewordError(f'{name} has several columns of words. Head the one to use with "word".')
    return [cell for row in rows for cell in row]


def _has_letter(cell: str) -> bool:
    return any(map(str.isalpha, cell))
