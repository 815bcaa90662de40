"""The system's speech engine, kept on a thread of its own: it can take seconds to start."""

import os
import sys
from typing import TYPE_CHECKING

from PySide6.QtCore import Q_ARG, QCoreApplication, QLocale, QMetaObject, QObject, Qt, QThread, Signal, Slot

from predictor.translation import tr

if TYPE_CHECKING:
    from PySide6.QtTextToSpeech import QTextToSpeech, QVoice

_GET_A_VOICE = {
    "win32": tr("Add one in Windows Settings, under Time & language > Speech."),
    "darwin": tr("Add one in System Settings, under Accessibility > Spoken Content."),
}.get(sys.platform, tr("On Debian or Ubuntu, install speech-dispatcher and speech-dispatcher-espeak-ng."))
_GET_THE_LIBRARIES = (
    tr("Install PySide6-Addons and, on Debian or Ubuntu, libpulse0, libva2, libva-drm2 and libspeechd2.")
    if sys.platform == "linux"
    else tr("Install PySide6-Addons, or Foreword again.")
)


class _SpeechEngine(QObject):
    """Lives on the speech thread. What it reports carries the number of the utterance concerned."""

    opened = Signal(object)
    listed = Signal(str, object)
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
        self._prepared = ("", "")
        self._known_voices: dict[str, dict[str, QVoice]] = {}
        self._usual_voices: dict[str, QVoice] = {}

    @Slot()
    def open(self) -> None:
        try:  # Its system libraries may be missing, and the editor must still start.
            from PySide6.QtTextToSpeech import QTextToSpeech
        except ImportError as error:
            self.failed.emit(
                tr(
                    "Speech could not start ({error}). {advice} Then start Foreword again.",
                    error=error,
                    advice=_GET_THE_LIBRARIES,
                )
            )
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
            self.failed.emit(
                tr(
                    "No voice is installed, so nothing can be spoken. {advice} Then start Foreword again.",
                    advice=_GET_A_VOICE,
                )
            )
            return
        speech.stateChanged.connect(self._report_state)
        speech.sayingWord.connect(self._report_word)
        self.opened.emit(speech)

    @Slot(int, str, str, float, str)
    def prepare(self, utterance: int, code: str, name: str, rate: float, chosen: str) -> None:
        speech = self._speech
        assert speech is not None
        self._utterance, self._speaking = utterance, False
        if rate != speech.rate():
            speech.setRate(rate)
        if (code, chosen) == self._prepared or code == "und":
            return
        self._prepared, locales = (code, chosen), self._locales(code)
        if not locales:
            self.failed.emit(
                tr(
                    "No voice for {language} is installed, so another is used. {advice}",
                    language=name,
                    advice=_GET_A_VOICE,
                )
            )
        elif voice := chosen and self._voices(code).get(chosen):
            speech.setVoice(voice)
        else:  # None is chosen, or it has been uninstalled.
            speech.setLocale(locales[0])
            speech.setVoice(self._usual_voices.setdefault(code, speech.voice()))

    @Slot(str)
    def list_voices(self, code: str) -> None:
        # eSpeak has a hundred variants of each voice, named as in "English+Adam". They go last.
        voices = sorted(self._voices(code).items(), key=lambda entry: "+" in entry[0])
        self.listed.emit(code, {key: _title(voice) for key, voice in voices})

    def _locales(self, code: str) -> list[QLocale]:
        """Those of a language, with the writer's own country first."""
        assert self._speech is not None
        usual, home = QLocale(code), QLocale.system().territory()
        locales = [at for at in self._speech.availableLocales() if at.language() == usual.language()]
        return sorted(locales, key=lambda at: (at.territory() != home, at.territory() != usual.territory()))

    def _voices(self, code: str) -> dict[str, QVoice]:
        """By the name that the settings keep. Qt lists only those of the locale in use."""
        speech = self._speech
        assert speech is not None
        if code not in self._known_voices:
            before = speech.voice()
            found: dict[str, QVoice] = {}
            for locale in self._locales(code):
                speech.setLocale(locale)
                self._usual_voices.setdefault(code, speech.voice())
                found |= {f"{locale.name()}/{voice.name()}": voice for voice in speech.availableVoices()}
            speech.setVoice(before)
            self._known_voices[code] = found
        return self._known_voices[code]

    def _report_state(self, state: QTextToSpeech.State) -> None:
        assert self._speech is not None
        if state == state.Speaking:
            self._speaking = True
            self.began.emit(self._utterance)
        elif state == state.Error:
            self.failed.emit(tr("The voice failed. {reason}", reason=self._speech.errorString()))
        elif state == state.Ready and self._speaking:
            self._speaking = False
            self.ended.emit(self._utterance)

    def _report_word(self, _word: str, _id: int, start: int, length: int) -> None:
        self.reached.emit(self._utterance, start, length)


def _title(voice: QVoice) -> str:
    country = voice.locale().nativeTerritoryName()
    return f"{voice.name()} ({country})" if country and "(" not in voice.name() else voice.name()


class Voice(QObject):
    """Every call returns at once. Signals concern only the latest utterance."""

    failed = Signal(str)
    began = Signal()
    ended = Signal()
    reached = Signal(int, int)
    """The start and length of the word being spoken, in Qt's units. Not every engine tells."""
    listed = Signal(str, object)
    """A language's code, and the title of each of its voices by name."""
    _prepare = Signal(int, str, str, float, str)
    _list = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.speech: QTextToSpeech | None = None
        self.problem = ""
        self.speaking = False
        self._utterance = 0
        self._waiting: tuple[str, str, str, float, str] | None = None
        self._to_list = ""
        self._thread, self._engine = QThread(self), _SpeechEngine()
        engine = self._engine
        engine.moveToThread(self._thread)
        self._thread.started.connect(engine.open)
        self._thread.finished.connect(engine.deleteLater)
        self._prepare.connect(engine.prepare)
        self._list.connect(engine.list_voices)
        engine.listed.connect(self.listed)
        engine.opened.connect(self._adopt)
        engine.failed.connect(self._fail)
        engine.began.connect(self._began)
        engine.ended.connect(self._ended)
        engine.reached.connect(self._reached)
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self.close)
        self._thread.start()

    def say(self, text: str, language_code: str, language_name: str, rate: float, chosen: str) -> None:
        self.hush()
        if self.speech is None:
            self._waiting = (text, language_code, language_name, rate, chosen)
            if self.problem:
                self.failed.emit(self.problem)
            return
        self.speaking = True
        self._prepare.emit(self._utterance, language_code, language_name, rate, chosen)
        # Called by name, these run on the speech thread without holding Python's lock.
        QMetaObject.invokeMethod(self.speech, "say", Q_ARG(str, text))

    def list_voices(self, language_code: str) -> None:
        """`listed` answers, once the engine has started."""
        self._to_list = language_code
        if self.speech:
            self._list.emit(language_code)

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
            if self._to_list:
                self._list.emit(self._to_list)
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
