"""Dotted lines under words. Qt's own underlines draw the text again for each word, at every keystroke."""

from typing import cast

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QPainter, QPen, QTextCursor, QTextLine
from PySide6.QtWidgets import QPlainTextEdit

from editor.page.lines import Lines

# In font heights.
_THICKNESS, _DROP = 0.075, 0.13


class DottedLines:
    def __init__(self, page: QPlainTextEdit, lines: Lines) -> None:
        self._page, self._lines = page, lines
        self._marks: list[QTextCursor] = []  # Cursors, because they follow edits.
        self._ends: dict[tuple[float, ...], tuple[float, float]] = {}

    @property
    def spans(self) -> list[tuple[int, int]]:
        return [(mark.anchor(), mark.position()) for mark in self._marks]

    def show(self, spans: list[tuple[int, int]]) -> None:
        if spans != self.spans:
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
        for start, end in self.spans:
            if start < top or start >= end:
                continue
            if start > last:
                block = page.document().findBlock(start)
                first, last = block.position(), block.position() + block.length() - 1
                corner = page.blockBoundingGeometry(block).topLeft() + page.contentOffset()
                layout, left, above = block.layout(), corner.x(), corner.y()
            line = layout.lineForTextPosition(start - first)
            if not line.isValid() or (y := round(above + line.y() + line.ascent() + _DROP * height)) > bottom:
                break
            # Finding a letter's place is slow in a long paragraph, and most lines stay as they were.
            key = (start - first - line.textStart(), end - start, line.naturalTextWidth(), line.textLength())
            ends = self._ends[key] = known.get(key) or (
                _x(line, start - first),
                _x(line, min(end, last) - first),
            )
            strokes.append(QLineF(round(left + ends[0]), y, round(left + ends[1]), y))
        pen = QPen(page.palette().highlight(), max(2, round(_THICKNESS * height)))
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        pen.setDashPattern([1, 1])
        with QPainter(page.viewport()) as painter:
            painter.setPen(pen)
            painter.drawLines(strokes)


def _x(line: QTextLine, position: int) -> float:
    return cast(tuple[float, int], line.cursorToX(position))[0]
