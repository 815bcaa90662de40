"""Line spacing and indents, which Qt's fast plain-text layout does not have."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QTextBlock, QTextDocument, QTextLayout, QTextLine
from PySide6.QtWidgets import QPlainTextDocumentLayout

_BELOW = 4
_UNWRAPPED = 1_000_000
"""Lines are given more room than this when they do not wrap."""


class Insets(NamedTuple):
    """The room around a paragraph, in pixels, and how its lines are aligned."""

    start: float
    end: float
    gap: int
    """Above it. It must not be 0, which marks a paragraph that only Qt has laid out."""
    alignment: Qt.AlignmentFlag | None


class SpacedLayout(QPlainTextDocumentLayout):
    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self.padding = 0
        """Pixels above and below each line. It applies to paragraphs as they are laid out."""
        self._insets: Callable[[QTextBlock], Insets] | None = None

    def set_insets(self, insets: Callable[[QTextBlock], Insets] | None) -> None:
        self._insets = insets
        document = self.document()
        document.setDefaultFont(document.defaultFont())  # Has every paragraph laid out again.

    def blockBoundingRect(self, block: QTextBlock) -> QRectF:
        """Qt asks for this before it uses a paragraph's lines, so this is where they are moved apart."""
        bounds = QPlainTextDocumentLayout.blockBoundingRect(self, block)
        padding = self.padding
        if self._insets and not bounds.isNull():
            if not block.layout().lineAt(0).y():
                _inset(block, self._insets(block), padding)
                bounds = QPlainTextDocumentLayout.blockBoundingRect(self, block)
            return bounds.adjusted(0, 0, 0, padding + _BELOW)
        if not padding or bounds.isNull():
            return bounds
        layout = block.layout()
        if not layout.lineAt(0).y():
            _spread(layout, padding)
            bounds = QPlainTextDocumentLayout.blockBoundingRect(self, block)
        bounds.adjust(0, 0, 0, padding)
        return bounds


def _inset(block: QTextBlock, insets: Insets, padding: int) -> None:
    layout = block.layout()
    left, width = layout.lineAt(0).x(), layout.lineAt(0).width()
    if insets.start or insets.alignment:
        if insets.alignment and width < _UNWRAPPED:
            option = layout.textOption()
            option.setAlignment(insets.alignment)
            layout.setTextOption(option)
        start = min(insets.start, width * 2 / 3)
        left += insets.end if block.textDirection() == Qt.LayoutDirection.RightToLeft else start
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLeadingIncluded(True)
            line.setLineWidth(width - start - insets.end)
        layout.endLayout()
        block.setLineCount(layout.lineCount())
    y = float(insets.gap + padding)
    for line in map(layout.lineAt, range(layout.lineCount())):
        line.setPosition(QPointF(left, y))
        y += line.height() + 2 * padding


def _spread(layout: QTextLayout, padding: int) -> None:
    lines = list(map(layout.lineAt, range(layout.lineCount())))
    x, step = lines[0].x(), lines[len(lines) > 1].y()
    if lines[-1].y() == step * (len(lines) - 1):
        places = _even_places(x, step, padding, len(lines))
    else:  # A fallback font has made some lines taller.
        places = [QPointF(x, line.y() + (2 * rank + 1) * padding) for rank, line in enumerate(lines)]
    list(map(QTextLine.setPosition, lines, places, strict=False))


@lru_cache(maxsize=16)
def _even_places(x: float, step: float, padding: int, count: int) -> list[QPointF]:
    """Kept, because a long paragraph is laid out again at every key."""
    return [QPointF(x, padding + rank * (step + 2 * padding)) for rank in range(count)]
