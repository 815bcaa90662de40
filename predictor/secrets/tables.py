"""Finds the cells under a label that heads a column."""

import re
from collections.abc import Iterable, Iterator

from predictor.secrets.labels import Kind, Label
from predictor.secrets.lines import Span, line_around, lines_after

# For the rows of a document's table. To `str.splitlines`, and so to the models, both end a line.
CELL_END, _LINE_END_IN_CELL = "\x1e", "\x1d"
_SEPARATORS = [CELL_END, "\t", r"\|", ";", ",", " {2,}"]
_CELLS = [
    re.compile(rf'(?:^|{separator})( ?"(?:[^"]|"")*+"|.*?(?={separator}|$))', re.DOTALL)
    for separator in _SEPARATORS
]
_LONGEST_HEADING = 3
"""In words."""
_LONGEST_CELL = 2000
_QUOTED_ROW = re.compile(r'(?:(?<![^\n,;\t])"(?:[^"]|"")*+"|.)*+')
_SENTENCE_MARK = re.compile(r"[.!?](?:\s|$)")


def table_row(cells: Iterable[str]) -> str:
    """Keeps a row on one line, so that its columns can be told. A lone cell is only a frame for text."""
    texts = list(cells)
    return texts[0] if len(texts) == 1 else CELL_END.join(texts).replace("\n", _LINE_END_IN_CELL)


def column_under(text: str, label: Label) -> list[Span]:
    """Nothing, unless the label's line is the head of a table."""
    start, end = line_around(text, label.start)
    head = text[start:end]
    if text[start - 1 : start] not in "\n" or text[end : end + 1] != "\n" or _SENTENCE_MARK.search(head):
        return []
    for pattern in _CELLS:
        cells = list(pattern.finditer(head))
        column = sum(cell.start(1) <= label.start - start for cell in cells) - 1
        if len(cells) < 2 or any(len(cell[1].split()) > _LONGEST_HEADING for cell in cells):
            continue
        if label.kind != Kind.AMBIGUOUS or cells[column][1].strip(' "*') == text[label.start : label.end]:
            return list(_column(text, end, pattern, column, len(cells)))
    return []


def _column(text: str, head_end: int, pattern: re.Pattern[str], column: int, width: int) -> Iterator[Span]:
    last_end = head_end
    for start, end in _rows(text, head_end):
        cells = list(pattern.finditer(text[start:end]))
        if len(cells) < 2 or (len(cells) != width and text.count("\n", last_end, start) > 1):
            return
        # With a cell missing or a separator inside one, any of them may be the secret.
        left, right = cells[column].span(1) if len(cells) == width else (0, end - start)
        if len(cells) != width and _SENTENCE_MARK.search(text, end - 1, end):
            return
        yield start + left, start + right
        last_end = end


def _rows(text: str, head_end: int) -> Iterator[Span]:
    """A row is a line, or several if a quoted cell spans them."""
    end = head_end
    for start, line_end in lines_after(text, head_end):
        if start >= end:
            row = _QUOTED_ROW.match(text, start, line_end + _LONGEST_CELL)
            end = max(line_end, row.end() if row else 0)
            yield start, end
