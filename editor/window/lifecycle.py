"""Keeps the text when the program is stopped from outside, or meets a fault of its own."""

import os
import signal
import sys
import threading
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, QSocketNotifier, Qt, QTimer, Signal
from PySide6.QtGui import QSessionManager

from editor.background.waiting import when_free
from editor.page.clipboard import hand_over_clipboard
from editor.window.application import Application
from editor.window.quit_reason import is_macos_logging_out
from editor.window.resident import Resident
from predictor.translation import tr


class Lifecycle(QObject):
    """Handles signals, logging out and uncaught exceptions."""

    _faulted = Signal(str)

    def __init__(self, app: Application, resident: Resident) -> None:
        super().__init__(app)
        self._resident = resident
        self._faulted.connect(self._report_fault, Qt.ConnectionType.QueuedConnection)
        sys.excepthook = self._on_exception
        threading.excepthook = lambda fault: self._on_exception(fault.exc_type, None, fault.exc_traceback)
        app.aboutToQuit.connect(hand_over_clipboard)
        app.commitDataRequest.connect(self._before_logout, Qt.ConnectionType.DirectConnection)
        app.file_given.connect(lambda path: when_free(self, lambda: resident.show_editor([path])))
        if sys.platform != "win32":  # There, only a console sends signals.
            # Python runs signal handlers only while it is running; a byte in this pipe wakes it.
            reading, writing = os.pipe()
            os.set_blocking(writing, False)
            signal.set_wakeup_fd(writing)
            notifier = QSocketNotifier(reading, QSocketNotifier.Type.Read, self)
            notifier.activated.connect(lambda: os.read(reading, 64))
        for name in ("SIGTERM", "SIGINT", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: when_free(self, self._stop))

    def _before_logout(self, manager: QSessionManager) -> None:
        if window := self._resident.window:
            window.page.finish_composing()
        if not self._resident.keep_everything() and manager.allowsInteraction():
            manager.cancel()
        elif sys.platform != "darwin" or is_macos_logging_out():
            # macOS closes the window straight after this. If it stays open, the logout was called off.
            self._set_stopping(True)
            QTimer.singleShot(0, self, lambda: self._set_stopping(False))

    def _set_stopping(self, stopping: bool) -> None:
        if self._resident.window:
            self._resident.window.stopping = stopping

    def _stop(self) -> None:
        self._set_stopping(True)
        self._resident.quit()

    def _on_exception(
        self, kind: type[BaseException], _error: BaseException | None, trace: TracebackType | None
    ) -> None:
        # The message of an exception may quote what was typed, so only its type and place are told.
        frames = traceback.extract_tb(trace)
        if sys.stderr:
            sys.stderr.write("".join(frames.format()) + kind.__name__ + "\n")
        place = f", {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else ""
        self._faulted.emit(kind.__name__ + place)

    def _report_fault(self, fault: str) -> None:
        window, tray = self._resident.window, self._resident.tray
        if window and window.isVisible():
            text = tr(
                "Something went wrong in Foreword ({fault}). Your text is still here; please save it.",
                fault=fault,
            )
            if text not in window.notices.texts():
                window.notices.post(text, about=self)
                self._resident.keep_everything()
        elif tray:
            tray.controller.tell(tr("Something went wrong in Foreword ({fault}).", fault=fault))
