"""The settings dialog. A feature adds a page by adding a line to `PAGES`."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTabWidget, QVBoxLayout, QWidget

from editor.appearance import options as appearance
from editor.settings.form import Form
from editor.settings.store import Settings
from editor.suggestions import options as suggestions

PAGES: list[tuple[str, Callable[[Form], None]]] = [
    ("Suggestions", suggestions.fill_page),
    ("Appearance", appearance.fill_page),
]


class SettingsDialog(QDialog):
    def __init__(self, settings: Settings, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Settings")
        pages = QTabWidget(documentMode=True)
        pages.tabBar().setDrawBase(False)
        pages.tabBar().setAccessibleName("Settings pages")
        for title, fill in PAGES:
            form = Form(settings)
            fill(form)
            pages.addTab(form, title)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.setContentsMargins(24, 0, 24, 16)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(pages)
        layout.addWidget(buttons)
