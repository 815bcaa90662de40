"""The main window: restoring the session, taking files from a later start, and closing."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from editor.assist.model_loader import ModelLoader
from editor.background.waiting import is_waiting, when_free
from editor.background.worker import Workers
from editor.documents import session
from editor.documents.document import Document
from editor.settings.store import Setting, Settings
from editor.window import hint
from editor.window.current_line import CurrentLine
from editor.window.drops import FileDrops
from editor.window.frame import Frame
from editor.window.menus import fill_menus
from editor.window.welcome.place import WELCOME
from predictor.translation import tr

GEOMETRY = Setting("window/geometry", "")
_DIALOG_POLL_MS = 200
_WELCOME_DELAY_MS = 60
_FIRST_SIZE = QSize(980, 720)


class MainWindow(Frame):
    def __init__(self, settings: Settings, loader: ModelLoader, workers: Workers) -> None:
        super().__init__(settings, loader, workers)
        self.stopping = False
        """Set when the system is stopping the program, so nobody is there to ask."""
        fill_menus(self)
        self._drops = FileDrops(self.files, self)
        if not self.restoreGeometry(QByteArray.fromHex(settings[GEOMETRY].encode())):
            self.resize(self.screen().availableSize().boundedTo(_FIRST_SIZE))

        self._drops.watch(self)
        self.tabs.added.connect(self._wire_document)
        self.tabs.switched.connect(self.files.check_disk)
        self.tabs.changed.connect(self._retitle)
        self.tabs.tabCloseRequested.connect(lambda index: self.files.close(self.tabs.documents[index]))
        self.chips.left.connect(self.focus_page)
        self.notices.focus_freed.connect(self.focus_page)
        self.suggestions.accepted.connect(lambda: hint.mark_seen(settings))
        # The offer takes the place of the hint, so that the page does not jump.
        self.assistant.neural.offered.connect(lambda: self.notices.withdraw(hint.HINT_SEEN))
        self.welcome_requested.connect(self._open_welcome)
        self.tabs.new()
        self.assistant.start()
        self.assistant.access.register(CurrentLine)

    def start(self, paths: Iterable[Path] = ()) -> None:
        """Shows the window with the last session's documents, and then the given files."""
        if self.settings.is_new:
            self.settings[WELCOME] = True
            hint.mark_seen(self.settings)  # The panel gives it.
        if not self.settings[hint.HINT_SEEN]:
            hint.show_hint(self.notices, self.settings)
        self.settings.follow(self._follow_welcome, WELCOME)
        self.show()
        self._note_default_model()
        self.loader.changed.connect(self._note_default_model)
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
            self.host.activated.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        if is_waiting():
            event.ignore()
            when_free(self, self.close)
            return
        silently, my_words = self.stopping, self.assistant.learning.dialog
        may_leave = silently or my_words is None or my_words.snippets.may_leave()
        event.setAccepted(may_leave and self.files.close_all(silently=silently))
        if event.isAccepted():
            self.remember_session()
            self.settings.sync()

    def _follow_welcome(self) -> None:
        if self.settings[WELCOME]:
            self.beside.make_room()
            QTimer.singleShot(_WELCOME_DELAY_MS, self, self._build_welcome_when_ready)
        elif self.beside.has_room:
            self.focus_page()
            self.beside.remove_panel()

    def _build_welcome_when_ready(self) -> None:
        """The page and the first chips do not wait for it."""
        if self.loader.loading or is_waiting():
            QTimer.singleShot(_WELCOME_DELAY_MS, self, self._build_welcome_when_ready)
        elif self.settings[WELCOME]:
            self._welcome()

    def _open_welcome(self) -> None:
        self.settings[WELCOME] = True
        self._welcome().setFocus()

    def _welcome(self) -> QWidget:
        from editor.window.welcome.panel import Welcome  # Only a first start needs it.

        panel = self.beside.panel or Welcome(self)
        self.beside.show_panel(panel)
        return panel

    def _open_given(self, paths: Sequence[Path], model: str) -> None:
        # A question or a dialog is about the tab in front, which must not change under it.
        if is_waiting() or QApplication.activeModalWidget():
            QTimer.singleShot(_DIALOG_POLL_MS, self, partial(self._open_given, paths, model))
            return
        before = self.tabs.documents
        self.tabs.default_model = model or self.tabs.default_model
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
        self.tabs.default_model = self.loader.default or ""

    def _wire_document(self, document: Document) -> None:
        self._drops.watch(document.page.viewport())
        document.page.refused.connect(self.notices.post)
        document.recovery.failed.connect(self._report_recovery)

    def _retitle(self) -> None:
        self.setWindowTitle(self.tabs.current.name.replace("[*]", "[*][*]") + "[*]")
        self.setWindowFilePath(str(self.tabs.current.path or ""))
        self.setWindowModified(self.page.document().isModified())

    def _report_recovery(self, reason: str) -> None:
        self.notices.post(
            tr(
                "The recovery copy of your text could not be written. {reason} Save your work.", reason=reason
            ),
            about=self,
        )
