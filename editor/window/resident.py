"""Owns the editor's window and the suggestions in other programs. Each is made when it is first wanted."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QCloseEvent

from editor.anywhere.commands import AnywhereCommands
from editor.anywhere.options import ANYWHERE
from editor.assist.model_loader import ModelLoader
from editor.background.worker import Workers
from editor.settings.store import Settings
from editor.window.application import Application
from editor.window.file_names import forget_closed_files
from editor.window.main import MainWindow

if TYPE_CHECKING:
    from editor.anywhere.tray import Tray


class Resident(QObject):
    """While suggestions in other programs are on, closing the window only puts it away."""

    def __init__(self, app: Application, settings: Settings, loader: ModelLoader, workers: Workers) -> None:
        super().__init__(app)
        self._app, self.settings, self._loader, self.workers = app, settings, loader, workers
        self.window: MainWindow | None = None
        self.tray: Tray | None = None

    def follow_switch(self) -> None:
        self.settings.follow(self._switch, ANYWHERE)

    def show_editor(self, files: Sequence[Path] = (), model: str = "") -> MainWindow:
        if self.window:
            self.window.show()
            self.window.take_over(files, model)
            return self.window
        if model:
            self._loader.load(model)
        self.window = window = MainWindow(self.settings, self._loader, self.workers)
        for commands in window.findChildren(AnywhereCommands):
            commands.send_requested.connect(self._send)
        if self.tray:
            self._watch(window)
            self._loader.changed.emit()  # The window has missed the news of its model.
        window.start(files)
        return window

    def keep_everything(self) -> bool:
        """Writes the recovery copies and the session, and says whether all text is safe."""
        kept = []
        if self.window:
            kept = [document.recovery.flush() for document in self.window.tabs.documents]
            self.window.remember_session()
        self.settings.sync()
        return all(kept)

    def quit(self) -> None:
        if self.window and not self.window.stopping:
            self.window.show()  # It may have questions to ask.
        if not self.window or self.window.close():
            self._app.exit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QCloseEvent) or not self.window or not self.settings[ANYWHERE]:
            return False
        # Only the title bar's button is spontaneous. Quit, and logging out, end the whole program.
        if event.spontaneous() and not self.window.stopping and self.keep_everything():
            event.ignore()
            self.window.hide()
        else:
            self.window.closeEvent(event)
            if event.isAccepted():
                self._app.exit()
        return True

    def _switch(self) -> None:
        is_on = self.settings[ANYWHERE]
        self._app.setQuitOnLastWindowClosed(not is_on)
        if is_on:
            self.tray = self.tray or self._make_tray()
            self.tray.controller.start()
        elif self.tray:
            self.tray.controller.stop()
            self.tray.set_start_at_login(False)
            if not self.window or self.window.isHidden():
                self.show_editor()  # Or nothing of Foreword would be left to see.

    def _make_tray(self) -> Tray:
        # Most starts need none of this.
        from editor.anywhere.controller import Controller
        from editor.anywhere.systems import make_adapter
        from editor.anywhere.tray import Tray

        tray = Tray(Controller(self.settings, self._loader, self.workers, make_adapter()))
        tray.editor_requested.connect(self.show_editor)
        tray.quit_requested.connect(self.quit)
        tray.controller.host.erased.connect(lambda: forget_closed_files(self.settings))
        if self.window:
            self._watch(self.window)
        return tray

    def _watch(self, window: MainWindow) -> None:
        window.installEventFilter(self)
        # Other programs use the default model, and a document may have its own.
        window.host.activated.connect(
            lambda: self._loader.use(window.host.target.model or self._loader.default or "")
        )

    def _send(self, text: str) -> None:
        if self.tray and self.window:
            self.tray.controller.send(text, self.window.notices.post)
