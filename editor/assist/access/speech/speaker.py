"""Decides what is spoken and when: chips, the echo of writing, and what the Speech menu asks for."""

from PySide6.QtCore import QEvent, QMetaObject, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from editor.assist.access.keyboard import captions
from editor.assist.access.modes import Access, Mode
from editor.assist.access.options import ECHO, HEAR_FIRST, SPEAK_CHIPS, SPEECH, SPEECH_RATE, VOICES
from editor.assist.access.speech.passages import echo, finished_by, last_sentence
from editor.assist.access.speech.read_aloud import ReadAloud
from editor.assist.access.speech.voice import Voice
from editor.assist.commands import Command
from editor.assist.suggestions.chip import Chip
from editor.assist.text.target import TextTarget
from predictor.editing.marks import without_mark
from predictor.proofreading.confusions import example_for
from predictor.text.language import Language
from predictor.translation import current_language, tr

_HOVER = 150
"""Milliseconds on a chip before it is spoken, so that crossing the bar is silent."""
_KEY_NAMES = {*captions.NAMES.values(), captions.RESUME}


class Speaker(Mode):
    """The speech mode."""

    switched_by = (SPEECH,)

    def __init__(self, access: Access) -> None:
        super().__init__(access)
        self.voice = Voice(self)
        self.reader = ReadAloud(self.voice, self._utter, self.host.languages)
        self._menu_language = Language.named(current_language())
        self._heard = ""
        self._pointed_at = ""
        self._size = 0
        self._is_message = False
        self._links: list[QMetaObject.Connection] = []
        self._hover = QTimer(self, singleShot=True, interval=_HOVER)
        self._hover.timeout.connect(self._speak_pointed_at)

        self.voice.failed.connect(self._report)
        access.scanned.connect(self._speak_scanned)
        self.host.say_requested.connect(self.say)
        self.host.hint_requested.connect(self._speak_choice)
        self.host.told.connect(self._speak_outcome)
        access.asked.connect(self._carry_out)
        self.suggestions.accepted.connect(self._echo_suggestion)
        self.suggestions.escaped.connect(self.hush)
        self.suggestions.preview = self._speaks_first
        self.suggestions.bar.rebuilt.connect(self._watch_chips)
        self.host.target_switched.connect(self._switch)
        self.host.window.installEventFilter(self)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._speak_question)
        self._watch_chips()
        self._switch(self.host.target)

    def stop(self) -> None:
        self.hush()
        self.voice.close()
        self.suggestions.preview = None
        self.host.notices.withdraw(self)

    def say(self, text: str, language: Language | None = None) -> None:
        self.reader.stop()
        if not self.voice.problem or self.voice.speech:  # A dismissed message stays dismissed.
            self._utter(text, language)

    def speak(self, text: str) -> None:
        """Says what the writer wants someone to hear. The names of chips and keys wait until it ends."""
        self._hover.stop()
        self.reader.stop()
        self._utter(text)
        self._is_message = True

    def hush(self) -> None:
        self._hover.stop()
        self.reader.stop()
        self.voice.hush()

    def read_aloud(self) -> None:
        """Reads the selection, or else the whole document. While reading, stops."""
        target = self.host.target
        if self.reader.target:
            self.hush()
        elif target.has_selection:
            self.reader.read(target, *target.selection)
        else:
            self.reader.read(target, 0, target.size)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(watched, Chip):
            if kind in (QEvent.Type.Enter, QEvent.Type.FocusIn):
                self._pointed_at = watched.word
                self._hover.start()
            elif kind == QEvent.Type.Leave:
                self._hover.stop()
        elif kind == QEvent.Type.Hide or (
            kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        ):
            self.hush()
        return False

    def _speaks_first(self, word: str) -> bool:
        if not self.settings[HEAR_FIRST] or not word or word == self._heard:
            return False
        self._heard = word
        self.say(self._with_example(word))
        return True

    def _watch_chips(self) -> None:
        for chip in self.suggestions.bar.chips:
            chip.installEventFilter(self)

    def _switch(self, target: TextTarget) -> None:
        for link in self._links:
            QObject.disconnect(link)
        self._links = [
            target.text_changed.connect(self._interrupt),
            target.wrote.connect(self._echo_typing),
            target.moved.connect(self._note_size),
        ]
        self._interrupt()
        self._note_size()

    def _interrupt(self) -> None:
        self._heard = ""
        self.hush()

    def _note_size(self) -> None:
        self._size = self.host.target.size

    def _echo_typing(self) -> None:
        target, wanted = self.host.target, self.settings[ECHO]
        old_size = self._size
        self._note_size()
        # A key adds one unit, or none if a mark replaces an automatic space. Chips have their own echo.
        if wanted == "off" or self._size - old_size not in (0, 1) or target.composing:
            return
        before = target.caret().before
        if target.run.space_end == target.position and not before[-2:-1].isalnum():
            before = before[:-1]  # The space that follows a mark by itself.
        text = echo(before, target.language, words=wanted != "sentences", sentences=wanted != "words")
        if text.strip():
            self.say(text)

    def _echo_suggestion(self, suggestion: str) -> None:
        wanted, target = self.settings[ECHO], self.host.target
        is_asked_for = wanted in ("sentences", "both")
        if is_asked_for and (sentence := finished_by(suggestion, target.caret().before, target.language)):
            self.say(sentence)
        elif wanted in ("words", "both"):
            self.say(suggestion)

    def _speak_pointed_at(self) -> None:
        self._speak_choice(self._with_example(self._pointed_at))

    def _with_example(self, word: str) -> str:
        """Words such as `there` and `their` cannot be told apart by ear."""
        example = example_for(without_mark(word), self.host.target.language.code)
        return f"{captions.spoken(word)}. {example}" if example else captions.spoken(word)

    def _speak_scanned(self, name: str) -> None:
        if name in self.suggestions.slots:
            self._speak_choice(self._with_example(name))
        else:
            is_ours = set(name.split(", ")) <= _KEY_NAMES
            self._speak_choice(name, self._menu_language if is_ours else None)

    def _speak_outcome(self, text: str) -> None:
        """Someone who works by ear would miss what only the screen shows."""
        self._speak_choice(text, self._menu_language)

    def _speak_question(self, old: QWidget | None, new: QWidget | None) -> None:
        box = new.window() if new else None
        if isinstance(box, QMessageBox) and self.host.owns(box) and not (old and old.window() is box):
            question = QTextDocumentFragment.fromHtml(box.text() + box.informativeText()).toPlainText()
            self._speak_outcome(question)
            self._is_message = True  # So that the names of its answers do not cut it short.
        elif old and isinstance(old.window(), QMessageBox) and old.window() is not box:
            self.voice.hush()

    def _speak_choice(self, name: str, language: Language | None = None) -> None:
        is_busy = self.reader.target or (self._is_message and self.voice.speaking)
        if name and self.settings[SPEAK_CHIPS] and not is_busy:
            self.say(name, language)

    def _speak_suggestions(self) -> None:
        chips = enumerate(map(captions.spoken, self.suggestions.slots), start=1)
        words = (f"{slot}: {word}." for slot, word in chips if word)
        self.reader.stop()
        if listed := " ".join(words):
            self._utter(listed)
        else:
            self._utter(tr("No suggestions."), self._menu_language)

    def _read_from_caret(self) -> None:
        target = self.host.target
        self.reader.read(target, target.selection[0], target.size)

    def _say_sentence(self) -> None:
        """The one that the caret is in or has just left, even on the line above."""
        target = self.host.target
        if sentence := last_sentence(target.caret().before.rstrip(), target.language):
            self.speak(sentence)
        else:
            self.host.told.emit(tr("There is no sentence to say yet."))

    def _carry_out(self, command: Command) -> None:
        match command:
            case Command.READ_ALOUD:
                self.read_aloud()
            case Command.READ_FROM_CARET:
                self._read_from_caret()
            case Command.SAY_SENTENCE:
                self._say_sentence()
            case Command.SAY_CHIPS:
                self._speak_suggestions()
            case Command.STOP_SPEAKING:
                self.hush()

    def _utter(self, text: str, language: Language | None = None) -> None:
        language = language or self.host.target.language
        chosen = str(self.settings[VOICES].get(language.code, ""))
        self._is_message = False
        self.voice.say(text, language.code, language.name, self.settings[SPEECH_RATE] / 10, chosen)

    def _report(self, problem: str) -> None:
        if self.voice.speech is None:
            self.reader.stop()
        self.host.notices.post(problem, about=self)


def speak(access: Access, text: str) -> None:
    """For a control whose only purpose is to speak: it turns speech on, if need be."""
    access.host.settings[SPEECH] = True
    speaker = access.running[Speaker]
    assert isinstance(speaker, Speaker)
    speaker.speak(text)
