"""The settings dialog. Only the page in view exists, since a new theme restyles hidden controls too."""

from typing import Any

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFrame, QScrollArea, QTabWidget, QVBoxLayout, QWidget

from editor.appearance.options import MENU_SIZE
from editor.assist.assistant import Assistant
from editor.settings.form import Form
from editor.settings.store import Setting
from editor.window.settings_pages import pages as settings_pages
from predictor.translation import tr

_SCROLL_BAR_ROOM = 40


class SettingsDialog(QDialog):
    def __init__(self, assistant: Assistant, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Settings"))
        self._settings = settings = assistant.access.host.settings
        self._pages = settings_pages(assistant)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        pages = QTabWidget(self, documentMode=True)
        pages.tabBar().setDrawBase(False)
        self._tab_bar = pages.tabBar()
        pages.tabBar().setAccessibleName(tr("Settings pages"))
        self._column.addWidget(pages)
        self._areas = [_scrolling(title) for title in self._pages]
        for area, title in zip(self._areas, self._pages, strict=True):
            pages.addTab(area, title)
        self._buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self._buttons.setContentsMargins(24, 8, 24, 16)
        self._buttons.rejected.connect(self.reject)
        self._show_page(0)
        self._fit()
        pages.currentChanged.connect(self._turn_to)
        settings.changed.connect(self._setting_changed)

    def _show_page(self, index: int) -> None:
        area = self._areas[index]
        self._form = Form(self._settings, area.viewport())
        list(self._pages.values())[index](self._form)
        area.setWidget(self._form)
        self._buttons.setParent(None)  # What joins a window last comes last for the Tab key.
        self._column.addWidget(self._buttons)
        self._buttons.show()

    def _turn_to(self, index: int) -> None:
        focus = self.focusWidget()
        self._form.deleteLater()
        self._show_page(index)
        if focus is self._areas[index]:  # The page was still empty when Qt looked for its first control.
            self.focusNextChild()
        elif focus and self._buttons.isAncestorOf(focus):
            focus.setFocus()
        if self._form.minimumSizeHint().width() + _SCROLL_BAR_ROOM // 2 > self.width():
            self.resize(self._wanted_size().width(), self.height())

    def _setting_changed(self, setting: Setting[Any]) -> None:
        if setting is MENU_SIZE:
            QTimer.singleShot(0, self, self._fit)

    def _fit(self) -> None:
        self.resize(self._wanted_size())

    def _wanted_size(self) -> QSize:
        """Wide enough for the page, which then scrolls only up and down."""
        self.ensurePolished()
        line = self._tab_bar.fontMetrics().height()
        needed = max(self._tab_bar.sizeHint().width(), self._form.minimumSizeHint().width())
        width = max(32 * line, needed + _SCROLL_BAR_ROOM)
        wanted = QSize(width, 38 * line)
        return wanted.boundedTo(self.screen().availableSize() * 0.92)


def _scrolling(title: str) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setAccessibleName(title)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area
