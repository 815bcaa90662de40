"""Lines under mistakes. Qt's own underlines draw the text again for each word, at every keystroke."""

from collections.abc import Collection
from typing import cast

from PySide6.QtCore import QLineF
from PySide6.QtGui import QTextCursor, QTextLayout, QTextLine
from PySide6.QtWidgets import QPlainTextEdit

from editor.page.lines import Lines
from editor.page.mark_strokes import paint_strokes

_DROP = 0.16  # Below the baseline, in font heights.


class DottedLines:
    def __init__(self, page: QPlainTextEdit, lines: Lines) -> None:
        self._page, self._lines = page, lines
        self._marks: list[QTextCursor] = []  # Cursors, because they follow edits.
        self._doubtful: list[bool] = []
        self._ends: dict[tuple[float, ...], tuple[float, float]] = {}

    @property
    def spans(self) -> list[tuple[int, int]]:
        return [(mark.anchor(), mark.position()) for mark in self._marks]

    def show(self, spans: list[tuple[int, int]], doubtful: Collection[tuple[int, int]] = ()) -> None:
        kinds = [span in doubtful for span in spans]
        if spans != self.spans or kinds != self._doubtful:
            self._doubtful = kinds
            self._marks = [self._lines.cursor(*span) for span in spans]
            for mark in self._marks:
                mark.setKeepPositionOnInsert(True)
            self._page.viewport().update()

    def paint(self) -> None:
        if not self._marks:
            return
        page, strokes, known, self._ends = self._page, [], self._ends, {}
        height = page.fontMetrics().height()
        block, first, last = page.firstVisibleBlock(), 0, -1
        top, bottom = block.position(), page.viewport().height()
        for (start, end), is_doubtful in zip(self.spans, self._doubtful, strict=True):
            if start < top or start >= end:
                continue
            if start > last:
                block = page.document().findBlock(start)
                first, last = block.position(), block.position() + block.length() - 1
                corner = page.blockBoundingGeometry(block).topLeft() + page.contentOffset()
                layout, left, above = block.layout(), corner.x(), corner.y()
            line = layout.lineForTextPosition(start - first)
            if not line.isValid() or above + line.y() > bottom:
                break
            for line in _lines_of(layout, start - first, min(end, last) - first):
                y = round(above + line.y() + line.ascent() + _DROP * height)
                begin = max(start - first, line.textStart())
                stop = min(end - first, line.textStart() + line.textLength())
                # Finding a letter's place is slow in a long paragraph, and most lines stay as they were.
                key = (begin - line.textStart(), stop - begin, line.naturalTextWidth(), line.textLength())
                ends = self._ends[key] = known.get(key) or (_x(line, begin), _x(line, stop))
                strokes.append((QLineF(round(left + ends[0]), y, round(left + ends[1]), y), is_doubtful))
        paint_strokes(page.viewport(), strokes, height)


def _lines_of(layout: QTextLayout, start: int, end: int) -> list[QTextLine]:
    """A mark on two words may run over the end of a line."""
    first, last = (layout.lineForTextPosition(position).lineNumber() for position in (start, end - 1))
    return [layout.lineAt(number) for number in range(first, last + 1)]


def _x(line: QTextLine, position: int) -> float:
    return cast(tuple[float, int], line.cursorToX(position))[0]
