"""The system's speech engine, kept on a thread of its own: it can take seconds to start."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING

from PySide6.QtCore import Q_ARG, QCoreApplication, QLocale, QMetaObject, QObject, Qt, QThread, Signal, Slot

if TYPE_CHECKING:
    from PySide6.QtTextToSpeech import QTextToSpeech

_GET_A_VOICE = {
    "win32": "Add one in Windows Settings, under Time & language > Speech.",
    "darwin": "Add one in System Settings, under Accessibility > Spoken Content.",
}.get(sys.platform, "On Debian or Ubuntu, install speech-dispatcher and speech-dispatcher-espeak-ng.")
_GET_THE_LIBRARIES = (
    "Install PySide6-Addons and, on Debian or Ubuntu, libpulse0, libva2, libva-drm2 and libspeechd2."
    if sys.platform == "linux"
    else "Install PySide6-Addons, or Foreword again."
)
_AGAIN = "Then start Foreword again."


class _SpeechEngine(QObject):
    """Lives on the speech thread. What it reports carries the number of the utterance concerned."""

    opened = Signal(object)
    failed = Signal(str)
    began = Signal(int)
    ended = Signal(int)
    reached = Signal(int, int, int)

    def __init__(self) -> None:
        super().__init__()
        self._speech: QTextToSpeech | None = None
        self._name = os.environ.get("FOREWORD_SPEECH_ENGINE", "")
        self._utterance = 0
        self._speaking = False
        self._language = ""

    @Slot()
    def open(self) -> None:
        try:  # Its system libraries may be missing, and the editor must still start.
            from PySide6.QtTextToSpeech import QTextToSpeech
        except ImportError as error:
            self.failed.emit(f"Speech could not start ({error}). {_GET_THE_LIBRARIES} {_AGAIN}")
            return
        # Qt's queue starts the engine, because a call from here would hold Python's lock and stop the typing.
        self._speech = QTextToSpeech("none", self)
        queued = Qt.ConnectionType.QueuedConnection
        QMetaObject.invokeMethod(self._speech, "setEngine", queued, Q_ARG(str, self._name))
        QMetaObject.invokeMethod(self, "check", queued)

    @Slot()
    def check(self) -> None:
        speech = self._speech
        assert speech is not None
        # With nothing better, Qt falls back to its silent test engine.
        silent = speech.engine() == "mock" and self._name != "mock"
        if silent or speech.state() == speech.State.Error or not speech.availableLocales():
            self.failed.emit(f"No voice is installed, so nothing can be spoken. {_GET_A_VOICE} {_AGAIN}")
            return
        speech.stateChanged.connect(self._report_state)
        speech.sayingWord.connect(self._report_word)
        self.opened.emit(speech)

    @Slot(int, str, str, float)
    def prepare(self, utterance: int, code: str, name: str, rate: float) -> None:
        assert self._speech is not None
        self._utterance, self._speaking = utterance, False
        if rate != self._speech.rate():
            self._speech.setRate(rate)
        if code == self._language or code == "und":
            return
        self._language, usual = code, QLocale(code)
        locales = [
            locale for locale in self._speech.availableLocales() if locale.language() == usual.language()
        ]
        home = QLocale.system().territory()
        if locales:
            self._speech.setLocale(
                max(locales, key=lambda at: (at.territory() == home, at.territory() == usual.territory()))
            )
        else:
            self.failed.emit(f"No voice for {name} is installed, so another is used. {_GET_A_VOICE}")

    def _report_state(self, state: QTextToSpeech.State) -> None:
        assert self._speech is not None
        if state == state.Speaking:
            self._speaking = True
            self.began.emit(self._utterance)
        elif state == state.Error:
            self.failed.emit(f"The voice failed. {self._speech.errorString()}")
        elif state == state.Ready and self._speaking:
            self._speaking = False
            self.ended.emit(self._utterance)

    def _report_word(self, _word: str, _id: int, start: int, length: int) -> None:
        self.reached.emit(self._utterance, start, length)


class Voice(QObject):
    """Every call returns at once. Signals concern only the latest utterance."""

    failed = Signal(str)
    began = Signal()
    ended = Signal()
    reached = Signal(int, int)
    """The start and length of the word being spoken, in Qt's units. Not every engine tells."""
    _prepare = Signal(int, str, str, float)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.speech: QTextToSpeech | None = None
        self.problem = ""
        self.speaking = False
        self._utterance = 0
        self._waiting: tuple[str, str, str, float] | None = None
        self._thread, self._engine = QThread(self), _SpeechEngine()
        engine = self._engine
        engine.moveToThread(self._thread)
        self._thread.started.connect(engine.open)
        self._thread.finished.connect(engine.deleteLater)
        self._prepare.connect(engine.prepare)
        engine.opened.connect(self._adopt)
        engine.failed.connect(self._fail)
        engine.began.connect(self._began)
        engine.ended.connect(self._ended)
        engine.reached.connect(self._reached)
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self.close)
        self._thread.start()

    def say(self, text: str, language_code: str, language_name: str, rate: float) -> None:
        self.hush()
        if self.speech is None:
            self._waiting = (text, language_code, language_name, rate)
            if self.problem:
                self.failed.emit(self.problem)
            return
        self.speaking = True
        self._prepare.emit(self._utterance, language_code, language_name, rate)
        # Called by name, these run on the speech thread without holding Python's lock.
        QMetaObject.invokeMethod(self.speech, "say", Q_ARG(str, text))

    def hush(self) -> None:
        self._utterance += 1
        self._waiting = None
        if self.speech and self.speaking:
            self.speaking = False
            QMetaObject.invokeMethod(self.speech, "stop")

    def close(self) -> None:
        self.hush()
        self.speech = None
        self._thread.quit()
        self._thread.wait()

    def _adopt(self, speech: QTextToSpeech) -> None:
        if self._thread.isRunning():
            self.speech = speech
            if self._waiting:
                self.say(*self._waiting)

    def _fail(self, problem: str) -> None:
        self.problem = problem
        self.failed.emit(problem)

    def _began(self, utterance: int) -> None:
        if utterance == self._utterance:
            self.began.emit()

    def _ended(self, utterance: int) -> None:
        if utterance == self._utterance:
            self.speaking = False
            self.ended.emit()

    def _reached(self, utterance: int, start: int, length: int) -> None:
        if utterance == self._utterance:
            self.reached.emit(start, length)
