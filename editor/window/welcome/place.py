"""Keeps room for the Welcome panel: beside the page, or above it in a narrow window."""

from PySide6.QtCore import QEvent, QRect, QSize
from PySide6.QtWidgets import QWidget

from editor.settings.store import Setting

WELCOME = Setting("window/welcome", False)
"""Whether the panel is open. A first start sets it."""
_PANEL_WIDTH, _LEAST_PAGE_WIDTH = 330, 430
_SHARE_ABOVE = 0.42


class PageWithPanel(QWidget):
    """It places the two itself, so that the panel never sets the window's least size."""

    def __init__(self, page: QWidget) -> None:
        super().__init__()
        self._page = page
        self.panel: QWidget | None = None
        self.has_room = False
        page.setParent(self)

    def make_room(self) -> None:
        """Before the panel is built, so that the page does not move when it comes."""
        self.has_room = True
        self._arrange()

    def show_panel(self, panel: QWidget) -> None:
        self.panel = panel
        panel.setParent(self)
        panel.show()
        self.make_room()

    def remove_panel(self) -> None:
        if self.panel:
            self.panel.hide()
            self.panel.deleteLater()
        self.panel, self.has_room = None, False
        self._arrange()

    def minimumSizeHint(self) -> QSize:
        return self._page.minimumSizeHint()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._arrange()
        return super().event(event)

    def _arrange(self) -> None:
        page, panel = self.rect(), QRect()
        width = max(_PANEL_WIDTH, self.panel.sizeHint().width() if self.panel else 0)
        if self.has_room and self.width() - width >= _LEAST_PAGE_WIDTH:
            page.setWidth(self.width() - width)
            panel = QRect(page.width(), 0, width, self.height())
        elif self.has_room:
            panel = QRect(0, 0, self.width(), round(self.height() * _SHARE_ABOVE))
            page.setTop(panel.height())
        self._page.setGeometry(page)
        if self.panel:
            self.panel.setGeometry(panel)
