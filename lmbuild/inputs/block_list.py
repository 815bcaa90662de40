"""Reads a user's block list, saved as lines or as CSV."""

import csv
import re
import unicodedata
from pathlib import Path

from lmbuild.cleaning.reading import file_lines
from lmbuild.errors import BuildError
from lmbuild.inputs.decoding import Note
from lmbuild.inputs.files import CorpusFile
from predictor.text.tokens import is_word
from predictor.text.words import straighten

MOST_ENTRIES = 100_000
_HEADING = re.compile(r"(?:(?:bad|blocked|banned|swear)[ _-]?)?(?:word|term|text|entry|profanity)s?", re.I)


def read_block_list(path: Path, note: Note) -> tuple[str, ...]:
    """Every cell that is a word; or, under a heading such as `word`, only that column."""
    text = "".join(file_lines(CorpusFile.at(path), lambda _: None, note))
    text = unicodedata.normalize("NFKC", text).replace("\0", "")
    lines = [line for line in text.splitlines() if not re.match(r"\s*#|sep=.$", line)]
    delimiter = max(",;\t|", key="".join(lines).count)
    try:
        # Line by line, so that an unclosed quote cannot swallow the entries after it.
        table = [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in lines]
    except csv.Error as error:
        raise BuildError(f"{path} is not a list of words: {error}.") from error
    rows = [[straighten(cell.strip()).lower() for cell in row] for row in table if "".join(row).strip()]
    cells = [cell for cell in _listed(rows, path) if any(map(str.isalpha, cell))]
    words = sorted({cell for cell in cells if is_word(cell.replace("*", ""))})
    if others := sorted(set(cells) - set(words)):
        note(f"{path} has {len(others):,} entries that are not single words, like {others[0]!r}: unused.")
    if not words:
        raise BuildError(f"There are no words in the block list {path}.")
    if len(words) > MOST_ENTRIES:
        raise BuildError(f"{path} has over {MOST_ENTRIES:,} words. Is it the right file?")
    return tuple(words)


def _listed(rows: list[list[str]], path: Path) -> list[str]:
    for number, row in enumerate(rows[:-1][:5]):
        # Only a title may stand above the heading.
        for column, cell in enumerate(row if number == 0 or len(row) > 1 else ()):
            if _HEADING.fullmatch(cell):
                return [below[column] for below in rows[number + 1 :] if column < len(below)]
    widths = [sum(any(map(str.isalpha, cell)) for cell in row) for row in rows]
    if len(rows) > 1 and 1 < min(widths) == max(widths):
        raise BuildError(f'{path} has several columns of words. Head the one to block with "word".')
    return [cell for row in rows for cell in row]
