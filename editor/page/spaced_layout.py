"""Line spacing, which Qt's fast plain-text layout does not have."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTextBlock, QTextDocument, QTextLayout, QTextLine
from PySide6.QtWidgets import QPlainTextDocumentLayout


class SpacedLayout(QPlainTextDocumentLayout):
    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self.padding = 0
        """Pixels above and below each line. It applies to paragraphs as they are laid out."""

    def blockBoundingRect(self, block: QTextBlock) -> QRectF:
        """Qt asks for this before it uses a paragraph's lines, so this is where they are moved apart."""
        bounds = QPlainTextDocumentLayout.blockBoundingRect(self, block)
        padding = self.padding
        if not padding or bounds.isNull():
            return bounds
        layout = block.layout()
        if not layout.lineAt(0).y():
            _spread(layout, padding)
            bounds = QPlainTextDocumentLayout.blockBoundingRect(self, block)
        bounds.adjust(0, 0, 0, padding)
        return bounds


def _spread(layout: QTextLayout, padding: int) -> None:
    lines = list(map(layout.lineAt, range(layout.lineCount())))
    x, step = lines[0].x(), lines[len(lines) > 1].y()
    if lines[-1].y() == step * (len(lines) - 1):
        places = _even_places(x, step, padding, len(lines))
    else:  # A fallback font has made some lines taller.
        places = [QPointF(x, line.y() + (2 * rank + 1) * padding) for rank, line in enumerate(lines)]
    list(map(QTextLine.setPosition, lines, places))


@lru_cache(maxsize=16)
def _even_places(x: float, step: float, padding: int, count: int) -> list[QPointF]:
    """Kept, because a long paragraph is laid out again at every key."""
    return [QPointF(x, padding + rank * (step + 2 * padding)) for rank in range(count)]
