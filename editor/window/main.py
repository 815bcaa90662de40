"""The main window. It creates the parts and connects them; the features live elsewhere."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QApplication

from editor.access.modes import Access
from editor.background.waiting import is_waiting, when_free
from editor.background.worker import Worker
from editor.documents import session
from editor.documents.document import Document
from editor.frame.frame import Frame
from editor.learning.commands import Learning
from editor.models.choice import ModelChoice
from editor.models.neural import Neural
from editor.settings.store import Setting, Settings
from editor.spelling.corrections import Spelling
from editor.suggestions.engine import Engine
from editor.window import hint
from editor.window.drops import FileDrops
from editor.window.menus import fill_menus

if TYPE_CHECKING:
    from editor.documents.printing import Printing
    from editor.find.bar import FindBar
    from editor.window.settings_dialog import SettingsDialog

GEOMETRY = Setting("window/geometry", "")
_DIALOG_POLL_MS = 200
_FIRST_SIZE = QSize(980, 720)


class MainWindow(Frame):
    def __init__(self, settings: Settings, engine: Engine) -> None:
        super().__init__(settings, engine)
        self.stopping = False
        """Set when the system is stopping the program, so nobody is there to ask."""
        fill_menus(self)
        self.models = ModelChoice(self)
        self.neural = Neural(self)
        self.learning = Learning(self)
        self.spelling = Spelling(self, self.learning.personal)
        self._drops = FileDrops(self.files, self)
        if not self.restoreGeometry(QByteArray.fromHex(settings[GEOMETRY].encode())):
            self.resize(self.screen().availableSize().boundedTo(_FIRST_SIZE))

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

    # What is not on the first screen is imported and built when it is first used.

    @cached_property
    def find_bar(self) -> "FindBar":
        from editor.find.bar import FindBar

        bar = FindBar(self.tabs)
        self.desk.insertWidget(1, bar)
        return bar

    @cached_property
    def settings_dialog(self) -> "SettingsDialog":
        from editor.window.settings_dialog import SettingsDialog

        return SettingsDialog(self.settings, self)

    @cached_property
    def printing(self) -> "Printing":
        from editor.documents.printing import Printing

        return Printing(self.notices, self.status.tell, Worker("printing", self.engine))

    def start(self, paths: Iterable[Path] = ()) -> None:
        """Shows the window with the last session's documents, and then the given files."""
        if not self.settings[hint.HINT_SEEN]:
            hint.show_hint(self.notices, self.settings)
        self.show()
        self._note_default_model()
        self.engine.changed.connect(self._note_default_model)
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

    def take_over(self, paths: Sequence[Path], model: str) -> None:
        """Comes to the front with the files of a later start, which get its `model` if it names one."""
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        self._open_given(paths, model)

    def remember_session(self) -> None:
        session.remember(self.tabs, self.settings)
        self.settings[GEOMETRY] = bytes(self.saveGeometry().data()).hex()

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
        silently, my_words = self.stopping or logging_out, self.learning.dialog
        may_leave = silently or my_words is None or my_words.snippets.may_leave()
        event.setAccepted(may_leave and self.files.close_all(silently=silently))
        if event.isAccepted():
            self.remember_session()
            self.settings.sync()

    def _open_given(self, paths: Sequence[Path], model: str) -> None:
        # A question or a dialog is about the tab in front, which must not change under it.
        if is_waiting() or QApplication.activeModalWidget():
            QTimer.singleShot(_DIALOG_POLL_MS, self, partial(self._open_given, paths, model))
            return
        before, self.tabs.default_model = self.tabs.documents, model or self.tabs.default_model
        self.files.open_all(paths, create=True)
        if model:
            if not paths:
                self.tabs.new()
            for document in self.tabs.documents:
                if document not in before or any(map(document.is_file, paths)):
                    document.model = model
            self.tabs.switched.emit(self.tabs.current)
        self._note_default_model()

    def _note_default_model(self) -> None:
        self.tabs.default_model = self.engine.default or ""

    def _wire_document(self, document: Document) -> None:
        self._drops.watch(document.page.viewport())
        document.page.refused.connect(self.notices.post)
        document.page.verticalScrollBar().valueChanged.connect(self.surface.follow_caret)
        document.page.reshaped.connect(self.surface.follow_caret)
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
