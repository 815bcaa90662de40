"""Puts the chips under the page, above it, or afloat by the word being typed."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from editor.settings.store import Settings
from editor.suggestions.bar import ChipBar
from editor.suggestions.controller import Suggestions
from editor.suggestions.options import CHIP_PLACE

_GAP = 8


class PageWithChips(QWidget):
    def __init__(self, pages: QWidget, bar: ChipBar, suggestions: Suggestions, settings: Settings) -> None:
        super().__init__()
        self._bar, self._suggestions, self._settings = bar, suggestions, settings
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self._column.addWidget(pages, stretch=1)
        bar.setParent(self)
        settings.follow(self._arrange, CHIP_PLACE)
        suggestions.offered.connect(self.follow_caret)

    def _arrange(self) -> None:
        self._column.removeWidget(self._bar)
        place = self._settings[CHIP_PLACE]
        if place != "caret":
            self._column.insertWidget(0 if place == "top" else 1, self._bar)
            self._bar.show()
        self._bar.raise_()

    def follow_caret(self) -> None:
        page, bar = self._suggestions.page, self._bar
        if self._settings[CHIP_PLACE] != "caret" or page is None:
            return
        caret = page.cursorRect()
        bar.setVisible(any(bar.words()) and page.viewport().rect().intersects(caret))
        # Anchored to the start of the word, the chips stand still while it is typed.
        cursor = page.textCursor()
        cursor.setPosition(max(0, min(self._suggestions.word_start, cursor.position())))
        corner = page.viewport().mapTo(self, QPoint(page.cursorRect(cursor).left(), caret.top()))
        size = bar.sizeHint().boundedTo(self.size())
        top = corner.y() + caret.height() + _GAP
        if top + size.height() > self.height():
            top = corner.y() - _GAP - size.height()
        left = max(0, min(corner.x(), self.width() - size.width() - 2 * _GAP))
        bar.setGeometry(left, top, size.width(), size.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.follow_caret()
