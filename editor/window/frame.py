"""Lays out the main window's parts, and makes it the assistant's host."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu, QVBoxLayout, QWidget

from editor.assist.assistant import Assistant
from editor.assist.commands import Command
from editor.assist.host import Host
from editor.assist.model_loader import ModelLoader
from editor.background.worker import Worker, Workers
from editor.documents.commands import FileCommands
from editor.documents.document import Document
from editor.documents.format_actions import FormatActions
from editor.documents.tabs import Tabs
from editor.documents.target import PageTarget
from editor.models.choice import ModelChoice
from editor.page.typing_area import TypingArea
from editor.settings.store import Settings
from editor.window.file_names import forget_closed_files
from editor.window.placement import PageWithChips
from editor.window.status import StatusBar
from editor.window.toolbar import Toolbar
from editor.window.welcome.place import PageWithPanel
from predictor.translation import tr

if TYPE_CHECKING:
    from editor.documents.printing import Printing
    from editor.find.bar import FindBar

if TYPE_CHECKING:
    from editor.window.help.dialog import HelpDialog


class Frame(QMainWindow):
    """All that the menus act on. `MainWindow` adds starting and closing."""

    welcome_requested = Signal()

    def __init__(self, settings: Settings, loader: ModelLoader, workers: Workers) -> None:
        super().__init__()
        self.settings, self.loader, self.workers = settings, loader, workers
        self.host = host = Host(settings, loader, workers, self)
        self.notices = host.notices
        self.tabs = Tabs(settings)
        self.files = FileCommands(self.tabs, self.notices, settings, Worker("files", workers))
        self.formatting = FormatActions(self.tabs, self.files.saver, self.notices)
        self.status = StatusBar(self.tabs, loader)
        self.models = ModelChoice(host, self.tabs)
        self.assistant = Assistant(host)
        self.chips, self.suggestions = self.assistant.chips, self.assistant.suggestions
        self._targets: dict[Document, PageTarget] = {}

        self.file_menu, self.edit_menu = QMenu(tr("&File"), self), QMenu(tr("&Edit"), self)
        self.view_menu, self.help_menu = QMenu(tr("&View"), self), QMenu(tr("&Help"), self)
        self.format_menu = QMenu(tr("F&ormat"), self)
        for menu in (self.file_menu, self.edit_menu, self.format_menu, self.view_menu):
            host.menu_bar.insertMenu(host.learning_menu.menuAction(), menu)
        host.menu_bar.addMenu(self.help_menu)
        self.setMenuBar(host.menu_bar)

        # Notices and the find bar take their room from the page, so the chips never move.
        desk = QWidget()
        self._desk = QVBoxLayout(desk)
        self._desk.setContentsMargins(0, 0, 0, 0)
        self._desk.setSpacing(0)
        self._desk.addWidget(self.notices)
        self._desk.addWidget(self.tabs, stretch=1)
        self.surface = PageWithChips(desk, host, self.suggestions)
        self.beside = PageWithPanel(self.surface)
        self.toolbar = Toolbar(settings, self.tabs, self._desk)
        self.setCentralWidget(self.beside)
        self.status.addPermanentWidget(self.assistant.learning.pause_button)
        self.setStatusBar(self.status)

        self.tabs.added.connect(self._open_target)
        self.tabs.switched.connect(lambda document: host.switch_to(self._targets[document]))
        self.tabs.removed.connect(lambda document: host.close(self._targets.pop(document)))
        self.tabs.switched.connect(self.notices.switch_tab)
        self.tabs.removed.connect(
            lambda document: self.notices.close_tab(document, was_used=not document.blank)
        )
        host.told.connect(self.status.tell)
        host.erased.connect(lambda: forget_closed_files(settings))
        host.commanded.connect(self._carry_out)
        self.assistant.neural.state_changed.connect(self.status.qualify_model)

    @property
    def page(self) -> TypingArea:
        return self.tabs.current.page

    @cached_property
    def printing(self) -> Printing:
        from editor.documents.printing import Printing  # Not needed at start-up.

        return Printing(self.notices, self.status.tell, Worker("printing", self.workers))

    @cached_property
    def find_bar(self) -> FindBar:
        from editor.find.bar import FindBar  # Not needed at start-up.

        bar = FindBar(self.tabs)
        self._desk.insertWidget(1, bar)
        return bar

    @cached_property
    def settings_dialog(self) -> QDialog:
        from editor.window.settings_dialog import SettingsDialog  # Not needed at start-up.

        return SettingsDialog(self.assistant, self)

    @cached_property
    def help_dialog(self) -> HelpDialog:
        from editor.window.help.dialog import HelpDialog  # Not needed at start-up.

        return HelpDialog(self.host)

    def show_settings(self) -> None:
        self.settings_dialog.show()
        self.settings_dialog.activateWindow()

    def focus_page(self) -> None:
        self.page.setFocus()

    def switch_focus(self) -> None:
        if self.page.hasFocus() and self.chips.isVisible():
            self.chips.focus_best()
        else:
            self.focus_page()

    def copy_whole_text(self) -> None:
        self.page.copy_all()
        self.status.tell(tr("The whole text is copied."))

    def copy_selection_or_all(self) -> None:
        if self.host.target.has_selection:
            self.page.copy()
            self.status.tell(tr("The selection is copied."))
        else:
            self.copy_whole_text()

    def _open_target(self, document: Document) -> None:
        target = self._targets[document] = PageTarget(document)
        target.scrolled.connect(self.surface.follow_caret)
        self.host.open(target)

    def _carry_out(self, command: Command) -> None:
        if command is Command.SAVE:
            self.files.saver.save(self.tabs.current)
        elif command is Command.COPY_ALL:
            self.copy_whole_text()
