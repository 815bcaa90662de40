"""A window with documents, chips, messages and empty menus, to which the features add themselves."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QVBoxLayout, QWidget

from editor.background.worker import Worker
from editor.documents.commands import FileCommands
from editor.documents.tabs import Tabs
from editor.frame.status import StatusBar
from editor.page.page import Page
from editor.settings.store import Settings
from editor.suggestions.bar import ChipBar
from editor.suggestions.controller import Suggestions
from editor.suggestions.engine import Engine
from editor.suggestions.placement import PageWithChips
from editor.widgets.notices import Notices

_MENUS = ("&File", "&Edit", "&View", "&Learning", "&Model", "&Help")


class Frame(QMainWindow):
    activated = Signal()

    def __init__(self, settings: Settings, engine: Engine) -> None:
        super().__init__()
        self.settings, self.engine = settings, engine
        self.tabs = Tabs(settings)
        self.notices = Notices()
        self.chips = ChipBar(settings)
        self.suggestions = Suggestions(engine, self.chips, settings)
        self.files = FileCommands(self.tabs, self.notices, settings, Worker("files", engine))
        self.status = StatusBar(self.tabs, engine)
        self.menus = {title.lstrip("&"): QMenu(title, self) for title in _MENUS}
        for menu in self.menus.values():
            self.menuBar().addMenu(menu)

        desk = QWidget()
        self.desk = QVBoxLayout(desk)
        """Notices and the find bar take their room from the page, so the chips never move."""
        self.desk.setContentsMargins(0, 0, 0, 0)
        self.desk.setSpacing(0)
        self.desk.addWidget(self.notices)
        self.desk.addWidget(self.tabs, stretch=1)
        self.surface = PageWithChips(desk, self.chips, self.suggestions, settings)
        self.setCentralWidget(self.surface)
        self.setStatusBar(self.status)

    @property
    def page(self) -> Page:
        return self.tabs.current.page

    def focus_page(self) -> None:
        self.page.setFocus()

    def switch_focus(self) -> None:
        if self.page.hasFocus() and self.chips.isVisible():
            self.chips.focus_best()
        else:
            self.focus_page()

    def copy_whole_text(self) -> None:
        QApplication.clipboard().setText(self.page.lines.text())
        self.page.exported.emit(0, self.page.lines.size)
        self.status.tell("The whole text is copied.")
