"""Draws what a Word document has besides its letters: headings, indents, list labels and tables.

The page lays out one paragraph under another, which is what keeps it fast. So the cells of a row stand
under each other too, each further in than the last.
"""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QHelpEvent, QPainter, QSyntaxHighlighter, QTextBlock
from PySide6.QtWidgets import QPlainTextEdit, QToolTip

from editor.files.formatted import NONE, Shape
from editor.page.formatting.formats import EMBEDDED_TYPE, heading_font, heading_format
from editor.page.formatting.objects import ObjectPainter, label
from editor.page.formatting.paragraphs import Paragraphs
from editor.page.spaced_layout import Insets, SpacedLayout
from editor.widgets.plain import plain_tip

if TYPE_CHECKING:
    from editor.files.word.file import WordFile

# In font heights.
_GAP, _ABOVE_HEADING, _LIST_INDENT, _CELL_INDENT, _CELL_PADDING, _LABEL_GAP = 0.2, 0.5, 1.6, 1.0, 0.4, 0.4
_MOST_STEPS = 6
_LONGEST_TIP = 2000
_ALIGNMENTS = {"center": Qt.AlignmentFlag.AlignHCenter, "end": Qt.AlignmentFlag.AlignTrailing}


class _HeadingSizes(QSyntaxHighlighter):
    """The size goes with the paragraph, and not with letters that may be moved out of it."""

    def highlightBlock(self, text: str) -> None:
        block = self.currentBlock()
        if level := block.blockFormat().headingLevel():
            self.setFormat(0, block.length(), heading_format(level))


class WordView(QObject):
    def __init__(self, parent: QObject, page: QPlainTextEdit, paragraphs: Paragraphs, file: WordFile) -> None:
        super().__init__(parent)
        self._page, self._paragraphs, self._file = page, paragraphs, file
        self._shape = paragraphs.formats.shape
        layout = page.document().documentLayout()
        assert isinstance(layout, SpacedLayout)
        self._layout = layout
        self._objects = ObjectPainter(self, page, paragraphs.formats, file.embedded)
        layout.registerHandler(EMBEDDED_TYPE, self._objects)
        layout.set_insets(self._insets)
        self._sizes = _HeadingSizes(page.document())
        paragraphs.reshaped.connect(page.viewport().update)
        if file.embedded:
            page.viewport().installEventFilter(self)

    def close(self) -> None:
        self._page.viewport().removeEventFilter(self)
        self._layout.unregisterHandler(EMBEDDED_TYPE)
        self._layout.set_insets(None)
        self._sizes.setDocument(None)
        self._sizes.deleteLater()

    def paint(self) -> None:
        page, paragraphs = self._page, self._paragraphs.all
        block = page.firstVisibleBlock()
        number, bottom = block.blockNumber(), page.viewport().height()
        top = page.blockBoundingGeometry(block).translated(page.contentOffset()).top()
        with QPainter(page.viewport()) as painter:
            while block.isValid() and top < bottom and number < len(paragraphs):
                height, shape = page.blockBoundingRect(block).height(), paragraphs[number].shape
                if shape.marker:
                    self._paint_label(painter, block, shape, top, self._paragraphs.labels[number])
                if shape.cell:
                    self._paint_cell(painter, number, top, height)
                block, number, top = block.next(), number + 1, top + height

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return False
        cursor = self._page.cursorForPosition(event.pos())
        if self._page.cursorRect(cursor).x() < event.x():
            cursor.movePosition(cursor.MoveOperation.NextCharacter)
        number = self._paragraphs.formats.style(cursor.charFormat()).embedded
        text = "" if number == NONE else plain_tip(label(self._file.embedded[number])[:_LONGEST_TIP])
        QToolTip.showText(event.globalPos(), text, self._page)
        return True

    def _insets(self, block: QTextBlock) -> Insets:
        shape, unit = self._shape(block), self._page.fontMetrics().height()
        padding = _CELL_PADDING * bool(shape.cell)
        start = _cell_indent(shape) + padding + _LIST_INDENT * (shape.level + 1) * bool(shape.marker)
        above = _ABOVE_HEADING if shape.heading and not shape.cell else _GAP
        if shape.marker and (number := block.blockNumber()) < len(labels := self._known_labels(shape)):
            width = QFontMetricsF(heading_font(self._page.font(), shape.heading)).horizontalAdvance(
                labels[number]
            )
            start = max(start, _cell_indent(shape) + padding + _LABEL_GAP + width / unit)
        return Insets(start * unit, padding * unit, max(1, round(above * unit)), _ALIGNMENTS.get(shape.align))

    def _known_labels(self, shape: Shape) -> list[str]:
        """Only a file's own can be too wide for the usual indent, as `Question 1` is."""
        return self._paragraphs.labels if shape.list_id > 0 else []

    def _paint_label(self, painter: QPainter, block: QTextBlock, shape: Shape, top: float, text: str) -> None:
        page, line = self._page, block.layout().lineAt(0)
        font = heading_font(page.font(), shape.heading)
        gap, edges = _LABEL_GAP * page.fontMetrics().height(), line.naturalTextRect()
        if block.textDirection() == Qt.LayoutDirection.RightToLeft:
            x = edges.right() + gap
        else:
            x = max(0, edges.left() - gap - QFontMetricsF(font).horizontalAdvance(text))
        painter.setFont(font)
        painter.setPen(page.palette().text().color())
        painter.drawText(QPointF(x + page.contentOffset().x(), top + line.y() + line.ascent()), text)

    def _paint_cell(self, painter: QPainter, number: int, top: float, height: float) -> None:
        """A darker rule across the whole table starts each row."""
        page, paragraphs = self._page, self._paragraphs.all
        shape = paragraphs[number].shape
        before, after = (
            paragraphs[at].shape.cell if 0 <= at < len(paragraphs) else () for at in (number - 1, number + 1)
        )
        light, dark = page.palette().mid(), page.palette().placeholderText()
        left, right = round(_cell_indent(shape) * page.fontMetrics().height()), page.viewport().width() - 1
        painter.fillRect(QRectF(0, top, left, height), page.palette().window())
        for x, brush in ((left, light), (0, dark), (right, dark)):
            painter.fillRect(QRectF(x, top, 1, height), brush)
        if before[:2] != shape.cell[:2]:
            painter.fillRect(QRectF(0, top, right, 1), dark)
        elif before != shape.cell:
            painter.fillRect(QRectF(left, top, right - left, 1), light)
        if after[:1] != shape.cell[:1]:
            painter.fillRect(QRectF(0, top + height - 1, right, 1), dark)


def _cell_indent(shape: Shape) -> float:
    columns = shape.cell[2::3]
    return _CELL_INDENT * min(sum(columns) + max(0, len(columns) - 1), _MOST_STEPS)
