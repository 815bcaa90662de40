"""A long job in another process, shown as a notice with progress and Cancel.

A thread would compete with typing for Python's lock, and could not give its memory back.
"""

import json
import os
import signal
import sys
from contextlib import suppress

from PySide6.QtCore import QObject, QProcess, QTimer, Signal
from PySide6.QtWidgets import QProgressBar

from editor.background.programs import command
from editor.widgets.notices import Notices
from predictor.translation import tr, tr_plural

_STEPS = 1000
_MS_TO_TIDY_UP = 3000
_NICENESS = 10
_MOST_NOTES = 3


class Job(QObject):
    """The program prints JSON lines as `lmbuild --progress json` does."""

    succeeded = Signal(str)
    """With the program's summary, if it gave one."""
    failed = Signal(str)
    cancelled = Signal()
    ended = Signal()
    """After any of the three."""

    def __init__(self, notices: Notices) -> None:
        super().__init__(notices)
        self._notices = notices
        self._bar: QProgressBar | None = None
        self._cancelling = False
        self._notes: list[str] = []
        self._outcome = ""
        self._process = QProcess(self)
        self._process.setStandardErrorFile(QProcess.nullDevice())
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.started.connect(self._lower_priority)
        self._process.finished.connect(self._finish)
        self._process.errorOccurred.connect(self._check_start)
        self._killer = QTimer(self, singleShot=True, interval=_MS_TO_TIDY_UP)
        self._killer.timeout.connect(self._process.kill)

    @property
    def running(self) -> bool:
        return self._bar is not None

    @property
    def notes(self) -> str:
        """The first few remarks that the program made on the way."""
        more = len(self._notes) - _MOST_NOTES
        rest = [tr_plural("There was {count:,} more note.", "There were {count:,} more notes.", more)]
        return " ".join(self._notes[:_MOST_NOTES] + (rest if more > 0 else []))

    def start(self, title: str, program: str, *arguments: str, request: object = None) -> None:
        if self.running:
            return
        self._cancelling, self._notes, self._outcome = False, [], ""
        self._bar = QProgressBar(maximum=_STEPS, textVisible=False)
        self._bar.setAccessibleName(title)
        self._notices.post(title, {tr("Cancel"): self.cancel}, about=self).show_progress(self._bar)
        if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
            # After `foreword &` in a script, SIGINT is ignored, and the job would inherit that and
            # miss Cancel. A handler that does nothing is not inherited.
            signal.signal(signal.SIGINT, lambda *_: None)
        executable, *leading = command(program)
        self._process.start(executable, [*leading, *arguments])
        if self.running:
            self._process.write(json.dumps(request).encode())
            self._process.closeWriteChannel()

    def cancel(self) -> None:
        if self.running and not self._cancelling:
            self._cancelling = True
            if sys.platform != "win32" and (process_id := self._process.processId()):
                os.kill(process_id, signal.SIGINT)  # As Ctrl+C does, this lets it clear its files away.
                self._killer.start()
            else:
                self._process.kill()

    def stop(self) -> None:
        """Cancels, and waits until the process has gone."""
        self.cancel()
        if self.running and not self._process.waitForFinished(_MS_TO_TIDY_UP):
            self._process.kill()
            self._process.waitForFinished()

    def _lower_priority(self) -> None:
        if sys.platform != "win32" and self._process.processId():
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._process.processId(), _NICENESS)

    def _read(self) -> None:
        while self._bar and self._process.canReadLine():
            with suppress(ValueError, LookupError, TypeError):  # A library may print a line of its own.
                report = json.loads(bytes(self._process.readLine().data()))
                if report["event"] == "progress":
                    self._bar.setValue(round(_STEPS * report["fraction"]))
                elif report["event"] == "note":
                    self._notes.append(report["message"])
                else:
                    self._outcome = report["message"]

    def _check_start(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self._outcome = tr(
                "{program} could not be started: {reason}.",
                program=self._process.program(),
                reason=self._process.errorString(),
            )
            self._end(succeeded=False)

    def _finish(self, code: int, status: QProcess.ExitStatus) -> None:
        self._read()
        exited = status == QProcess.ExitStatus.NormalExit
        if not exited:
            self._outcome = tr("The program was stopped, perhaps for lack of memory.")
        elif code and not self._outcome:
            self._outcome = tr("The program ended with status {code}, perhaps for lack of memory.", code=code)
        self._end(succeeded=exited and not code)

    def _end(self, *, succeeded: bool) -> None:
        self._killer.stop()
        self._bar = None
        self._notices.withdraw(self)
        if succeeded:
            self.succeeded.emit(self._outcome)
        elif self._cancelling:
            self.cancelled.emit()
        else:
            self.failed.emit(self._outcome)
        self.ended.emit()
