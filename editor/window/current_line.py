"""A ruled band behind the line that the caret is on."""

from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtGui import QPainter

from editor.appearance.options import LINE_SPACING
from editor.assist.access.modes import Access, Mode
from editor.assist.access.options import CURRENT_LINE
from editor.page.typing_area import TypingArea


class CurrentLine(Mode):
    switched_by = (CURRENT_LINE,)

    def __init__(self, access: Access) -> None:
        super().__init__(access)
        self.host.target_switched.connect(self._watch)
        self._watch()

    def stop(self) -> None:
        self._repaint()

    @property
    def _page(self) -> TypingArea:
        page = self.host.target.widget
        assert isinstance(page, TypingArea)
        return page

    def band(self) -> QRect:
        page = self._page
        caret = page.cursorRect()
        padding = caret.height() * (self.settings[LINE_SPACING] - 100) // 200
        return QRect(0, caret.top() - padding, page.viewport().width(), caret.height() + 2 * padding)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Paints before the page does, so that the text and every mark on it stay on top."""
        if event.type() == QEvent.Type.Paint and watched is (page := self._page).viewport():
            band = self.band()
            with QPainter(page.viewport()) as painter:
                painter.fillRect(band, page.palette().alternateBase())
                for edge in (band.top(), band.bottom()):
                    painter.fillRect(0, edge, band.width(), 1, page.palette().mid())
        return False

    def _watch(self) -> None:
        self._page.viewport().installEventFilter(self)
        self._page.cursorPositionChanged.connect(self._repaint, Qt.ConnectionType.UniqueConnection)
        self._repaint()

    def _repaint(self) -> None:
        self._page.viewport().update()
