"""Puts the chips under the page, above it, or afloat by the word being typed."""

from PySide6.QtCore import QPoint, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from editor.appearance.options import FONT_SIZE, LINE_SPACING, MENU_SIZE, ZOOM
from editor.assist.host import Host
from editor.assist.suggestions.controller import Suggestions
from editor.assist.suggestions.options import CHIP_PLACE
from editor.page.typing_area import TypingArea

_GAP = 8
_CHIPS_SHARE = 0.5
_LINE_HEIGHT = 1.4
_ABOVE_TEXT = 100
"""The tabs, the toolbar and the margin, which grow with the menus."""
_USUAL_BAR, _BAR_MARGINS = 85, 20
# Of the on-screen keyboard, whose keys are then at their largest.
_FEWEST_COLUMNS, _FEWEST_ROWS = 8, 4


class PageWithChips(QWidget):
    def __init__(self, pages: QWidget, host: Host, suggestions: Suggestions) -> None:
        super().__init__()
        bar, settings = suggestions.bar, host.settings
        self._host, self._suggestions = host, suggestions
        self._bar, self._settings = bar, settings
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self._column.addWidget(pages, stretch=1)
        self._docked: QWidget | None = None
        self._docked_share = 0.0
        bar.setParent(self)
        settings.follow(self._arrange, CHIP_PLACE)
        settings.follow(self._share_room, FONT_SIZE, ZOOM, LINE_SPACING, MENU_SIZE)
        suggestions.offered.connect(self.follow_caret)
        host.dock_requested.connect(self._dock)

    def _arrange(self) -> None:
        self._column.removeWidget(self._bar)
        place = self._settings[CHIP_PLACE]
        if place != "caret":
            self._column.insertWidget(0 if place == "top" else 1, self._bar)
            self._bar.show()
        self._bar.raise_()

    def follow_caret(self) -> None:
        page, bar = self._host.target.widget, self._bar
        if self._settings[CHIP_PLACE] != "caret" or not isinstance(page, TypingArea):
            return
        caret = page.cursorRect()
        bar.setVisible(any(self._suggestions.slots) and page.viewport().rect().intersects(caret))
        # Anchored to the start of the word, the chips stand still while it is typed.
        cursor = page.textCursor()
        cursor.setPosition(max(0, min(self._suggestions.word_start, cursor.position())))
        corner = page.viewport().mapTo(self, QPoint(page.cursorRect(cursor).left(), caret.top()))
        size = bar.sizeHint().boundedTo(self.size())
        top = corner.y() + caret.height() + _GAP
        if top + size.height() > self.height() * (1 - self._docked_share):
            top = corner.y() - _GAP - size.height()
        left = max(0, min(corner.x(), self.width() - size.width() - 2 * _GAP))
        bar.setGeometry(left, top, size.width(), size.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_room()

    def _dock(self, widget: QWidget, share: float) -> None:
        """Keeps a widget at the bottom, with that share of the height. A share of 0 removes it."""
        self._docked, self._docked_share = (widget if share else None), share
        self._column.removeWidget(widget)
        if share:
            self._column.addWidget(widget)
        widget.setVisible(bool(share))
        self._share_room()

    def _share_room(self) -> None:
        """Whatever the sizes, the page keeps room for a whole line."""
        points = self._settings[FONT_SIZE] * self._settings[ZOOM] / 100
        line = points * self.logicalDpiY() / 72 * _LINE_HEIGHT * self._settings[LINE_SPACING] / 100
        spare = self.height() - _ABOVE_TEXT - (self._settings[MENU_SIZE] - 100) // 2 - round(line)
        # The keyboard leaves room for a row of chips as tall as its keys.
        most = min(spare - _USUAL_BAR, (spare - _BAR_MARGINS) * _FEWEST_ROWS // (_FEWEST_ROWS + 1))
        docked = max(0, min(round(self.height() * self._docked_share), most))
        if self._docked:
            self._docked.setMaximumHeight(max(docked, self._docked.minimumSizeHint().height()))
            self._column.setStretchFactor(self._docked, 1000)
        chips = min(round((self.height() - docked) * _CHIPS_SHARE), spare - docked)
        key = QSize(self.width() // _FEWEST_COLUMNS, docked // _FEWEST_ROWS) if self._docked else None
        self._bar.fit(QSize(self.width(), max(0, chips)), key)
        self.follow_caret()
