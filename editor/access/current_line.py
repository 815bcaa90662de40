"""A ruled band behind the line that the caret is on."""

from PySide6.QtCore import QEvent, QObject, QRect
from PySide6.QtGui import QPainter

from editor.access.modes import Access, Mode
from editor.appearance.options import LINE_SPACING
from editor.documents.document import Document


class CurrentLine(Mode):
    def __init__(self, access: Access) -> None:
        super().__init__(access)
        self.window.tabs.added.connect(self._watch)
        for document in self.window.tabs.documents:
            self._watch(document)

    def stop(self) -> None:
        self._repaint()

    def band(self) -> QRect:
        page = self.window.page
        caret = page.cursorRect()
        padding = caret.height() * (self.settings[LINE_SPACING] - 100) // 200
        return QRect(0, caret.top() - padding, page.viewport().width(), caret.height() + 2 * padding)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Paints before the page does, so that the text and every mark on it stay on top."""
        if event.type() == QEvent.Type.Paint and watched is (page := self.window.page).viewport():
            band = self.band()
            with QPainter(page.viewport()) as painter:
                painter.fillRect(band, page.palette().alternateBase())
                for edge in (band.top(), band.bottom()):
                    painter.fillRect(0, edge, band.width(), 1, page.palette().mid())
        return False

    def _watch(self, document: Document) -> None:
        document.page.viewport().installEventFilter(self)
        document.page.cursorPositionChanged.connect(self._repaint)
        self._repaint()

    def _repaint(self) -> None:
        self.window.page.viewport().update()
