"""The settings dialog. A feature adds its page with `add_page`."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTabWidget, QVBoxLayout, QWidget

from editor.appearance import options as appearance
from editor.settings.form import Form
from editor.settings.store import Settings
from editor.suggestions import options as suggestions

Filler = Callable[[Form], None]
_pages: dict[str, Filler] = {"Suggestions": suggestions.fill_page, "Appearance": appearance.fill_page}


def add_page(title: str, fill: Filler) -> None:
    """Call it before the dialog first opens, which is when `fill` runs. It replaces a page of that title."""
    _pages[title] = fill


class SettingsDialog(QDialog):
    def __init__(self, settings: Settings, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Settings")
        pages = QTabWidget(documentMode=True)
        pages.tabBar().setDrawBase(False)
        pages.tabBar().setAccessibleName("Settings pages")
        for title, fill in _pages.items():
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
