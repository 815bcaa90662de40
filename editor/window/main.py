"""The main window. It creates the parts and connects them; the features live elsewhere."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QVBoxLayout, QWidget

from editor.access.modes import Access
from editor.background.waiting import is_waiting, when_free
from editor.background.worker import Worker
from editor.documents import session
from editor.documents.commands import FileCommands
from editor.documents.document import Document
from editor.documents.tabs import Tabs
from editor.learning.commands import Learning
from editor.models.choice import ModelChoice
from editor.models.neural import Neural
from editor.page.page import Page
from editor.settings.store import Setting, Settings
from editor.spelling.corrections import Spelling
from editor.suggestions.bar import ChipBar
from editor.suggestions.controller import Suggestions
from editor.suggestions.engine import Engine
from editor.suggestions.placement import PageWithChips
from editor.widgets.notices import Notices
from editor.window import hint
from editor.window.drops import FileDrops
from editor.window.menus import build_menus
from editor.window.status import StatusBar

if TYPE_CHECKING:
    from editor.documents.printing import Printing
    from editor.find.bar import FindBar
    from editor.settings.dialog import SettingsDialog

GEOMETRY = Setting("window/geometry", "")
_FIRST_SIZE = QSize(980, 720)


class MainWindow(QMainWindow):
    activated = Signal()

    def __init__(self, settings: Settings, engine: Engine) -> None:
        super().__init__()
        self.settings, self.engine = settings, engine
        self.stopping = False
        """Set when the system is stopping the program, so nobody is there to ask."""
        self.tabs = Tabs(settings)
        self.notices = Notices()
        desk = QWidget()
        self._desk = QVBoxLayout(desk)
        self.chips = ChipBar(settings)
        self.suggestions = Suggestions(engine, self.chips, settings)
        self.files = FileCommands(self.tabs, self.notices, settings, Worker("files", engine))
        self.status = StatusBar(self.tabs, engine)
        self.menus = build_menus(self)
        self.models = ModelChoice(self)
        self.neural = Neural(self)
        self.learning = Learning(self)
        self.spelling = Spelling(self)
        self._surface = PageWithChips(desk, self.chips, self.suggestions, settings)
        self._drops = FileDrops(self.files, self)
        self._lay_out()

        self._drops.watch(self)
        self.tabs.added.connect(self._wire_document)
        self.tabs.switched.connect(self._show_document)
        self.tabs.changed.connect(self._retitle)
        self.tabs.tabCloseRequested.connect(lambda index: self.files.close(self.tabs.documents[index]))
        self.chips.left.connect(self.focus_page)
        self.notices.focus_freed.connect(self.focus_page)
        self.suggestions.accepted.connect(lambda: hint.mark_seen(settings))
        self.tabs.new()
        self.access = Access(self)

    @property
    def page(self) -> Page:
        return self.tabs.current.page

    # What is not on the first screen is imported and built when it is first used.

    @cached_property
    def find_bar(self) -> "FindBar":
        from editor.find.bar import FindBar

        bar = FindBar(self.tabs)
        self._desk.insertWidget(1, bar)
        return bar

    @cached_property
    def settings_dialog(self) -> "SettingsDialog":
        from editor.settings.dialog import SettingsDialog
        from editor.window.settings_pages import PAGES

        return SettingsDialog(self.settings, PAGES, self)

    @cached_property
    def printing(self) -> "Printing":
        from editor.documents.printing import Printing

        return Printing(self.notices, Worker("printing", self.engine))

    def start(self, paths: Iterable[Path] = ()) -> None:
        """Shows the window with the last session's documents, and then the given files."""
        if not self.settings[hint.HINT_SEEN]:
            hint.show_hint(self.notices, self.settings)
        self.show()
        session.restore(self.tabs, self.notices, self.settings)
        self.files.open_all(paths, create=True)
        # Not at each change of a tab's dot, since a keystroke would then wait for the disk.
        for signal in (
            self.tabs.switched,
            self.tabs.removed,
            self.tabs.tabBar().tabMoved,
            self.files.saver.saved,
        ):
            signal.connect(self.remember_session)
        self.remember_session()

    def remember_session(self) -> None:
        session.remember(self.tabs, self.settings)
        self.settings[GEOMETRY] = bytes(self.saveGeometry().data()).hex()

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

    def show_settings(self) -> None:
        self.settings_dialog.show()
        self.settings_dialog.activateWindow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif "find_bar" in vars(self) and self.find_bar.isVisible():
            self.find_bar.dismiss()
        else:
            self.notices.dismiss_newest()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            for document in self.tabs.documents:
                self.files.check_disk(document)
            self.activated.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        if is_waiting():
            event.ignore()
            when_free(self, self.close)
            return
        app = QApplication.instance()
        logging_out = isinstance(app, QApplication) and app.isSavingSession()
        event.setAccepted(self.files.close_all(silently=self.stopping or logging_out))
        if event.isAccepted():
            self.remember_session()
            self.settings.sync()

    def _lay_out(self) -> None:
        # Notices and the find bar take their room from the page, so the chips never move.
        self._desk.setContentsMargins(0, 0, 0, 0)
        self._desk.setSpacing(0)
        self._desk.addWidget(self.notices)
        self._desk.addWidget(self.tabs, stretch=1)
        self.setCentralWidget(self._surface)
        self.setStatusBar(self.status)
        if not self.restoreGeometry(QByteArray.fromHex(self.settings[GEOMETRY].encode())):
            self.resize(self.screen().availableSize().boundedTo(_FIRST_SIZE))

    def _wire_document(self, document: Document) -> None:
        self._drops.watch(document.page.viewport())
        document.page.refused.connect(self.notices.post)
        document.page.verticalScrollBar().valueChanged.connect(self._surface.follow_caret)
        document.recovery.failed.connect(self._report_recovery)

    def _show_document(self, document: Document) -> None:
        self.suggestions.attach(document.page)
        self.files.check_disk(document)

    def _retitle(self) -> None:
        self.setWindowTitle(self.tabs.current.name.replace("[*]", "[*][*]") + "[*]")
        self.setWindowFilePath(str(self.tabs.current.path or ""))
        self.setWindowModified(self.page.document().isModified())

    def _report_recovery(self, reason: str) -> None:
        self.notices.post(f"The recovery copy of your text could not be written. {reason} Save your work.")
