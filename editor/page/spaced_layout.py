"""Line spacing, which Qt's fast plain-text layout does not have."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTextBlock, QTextDocument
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
        first = layout.lineAt(0)
        if not first.y():
            count, x = layout.lineCount(), first.x()
            for line, rank in zip(map(layout.lineAt, range(count)), range(1, 2 * count, 2), strict=True):
                line.setPosition(QPointF(x, line.y() + rank * padding))
            bounds = QPlainTextDocumentLayout.blockBoundingRect(self, block)
        bounds.adjust(0, 0, 0, padding)
        return bounds
