"""The settings dialog."""

from typing import Any

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFrame, QScrollArea, QTabWidget, QVBoxLayout, QWidget

from editor.appearance.options import MENU_SIZE
from editor.background.waiting import in_slices
from editor.settings.form import Form
from editor.settings.store import Setting, Settings
from editor.window.settings_pages import PAGES

_SCROLL_BAR_ROOM = 40


class SettingsDialog(QDialog):
    def __init__(self, settings: Settings, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Settings")
        pages = QTabWidget(documentMode=True)
        pages.tabBar().setDrawBase(False)
        pages.tabBar().setAccessibleName("Settings pages")
        for title, fill in in_slices(PAGES.items()):
            form = Form(settings)
            fill(form)
            pages.addTab(_scrolling(form, title), title)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.setContentsMargins(24, 8, 24, 16)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(pages)
        layout.addWidget(buttons)
        self._forms = pages.findChildren(Form)
        settings.changed.connect(self._setting_changed)
        self._fit()

    def _setting_changed(self, setting: Setting[Any]) -> None:
        if setting is MENU_SIZE:
            QTimer.singleShot(0, self, self._fit)

    def _fit(self) -> None:
        """Wide enough for every page, which then scrolls only up and down."""
        self.ensurePolished()
        widths = (form.minimumSizeHint().width() + _SCROLL_BAR_ROOM for form in self._forms)
        wanted = QSize(max(self.sizeHint().width(), *widths), 36 * self.fontMetrics().height())
        self.resize(wanted.boundedTo(self.screen().availableSize() * 0.92))


def _scrolling(form: Form, title: str) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setAccessibleName(title)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(form)
    return area
