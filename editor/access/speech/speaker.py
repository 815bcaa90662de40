"""Decides what is spoken and when: chips, the echo of writing, and the Speech menu."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu

from editor.access.modes import Access, Mode
from editor.access.options import ECHO, HEAR_FIRST, SPEAK_CHIPS, SPEECH_RATE
from editor.access.speech.passages import echo
from editor.access.speech.reader import Reader
from editor.access.speech.voice import Voice
from editor.documents.document import Document
from editor.suggestions.chip import Chip
from editor.suggestions.keys import slot_for
from editor.suggestions.options import CHIP_KEYS
from editor.widgets.menus import add

_HOVER = 150
"""Milliseconds on a chip before it is spoken, so that crossing the bar is silent."""


class Speaker(Mode):
    def __init__(self, access: Access) -> None:
        super().__init__(access)
        window = self.window
        self.voice = Voice(self)
        self.reader = Reader(self.voice, self._utter)
        self._heard = ""
        self._pointed_at = ""
        self._size = 0
        self._hover = QTimer(self, singleShot=True, interval=_HOVER)
        self._hover.timeout.connect(self._speak_pointed_at)
        self._menu = QMenu("&Speech", window)
        add(self._menu, "&Read Aloud", self.read_aloud, "Ctrl+R")
        add(self._menu, "Read from the &Caret", self._read_from_caret, "Ctrl+Shift+R")
        add(self._menu, "Speak the &Suggestions", self._speak_suggestions, "Ctrl+L")
        add(self._menu, "S&top Speaking", self.hush)
        window.menuBar().insertMenu(window.menus["Help"].menuAction(), self._menu)

        self.voice.failed.connect(self._report)
        access.scanned.connect(self._speak_choice)
        access.asked.connect(self._read_if_asked)
        window.suggestions.accepted.connect(self._echo_suggestion)
        window.chips.rebuilt.connect(self._watch_chips)
        window.tabs.added.connect(self._watch)
        window.tabs.switched.connect(self._switch)
        window.installEventFilter(self)
        window.chips.installEventFilter(self)
        self._watch_chips()
        for document in window.tabs.documents:
            self._watch(document)
        self._switch(window.tabs.current)

    def stop(self) -> None:
        self.hush()
        self.voice.close()
        self._menu.deleteLater()
        self.window.notices.withdraw(self)

    def say(self, text: str) -> None:
        self.reader.stop()
        if not self.voice.problem or self.voice.speech:  # A dismissed message stays dismissed.
            self._utter(text)

    def hush(self) -> None:
        self._hover.stop()
        self.reader.stop()
        self.voice.hush()

    def read_aloud(self) -> None:
        """Reads the selection, or else the whole document. While reading, stops."""
        page, cursor = self.window.page, self.window.page.textCursor()
        if self.reader.page:
            self.hush()
        elif cursor.hasSelection():
            self.reader.read(page, cursor.selectionStart(), cursor.selectionEnd())
        else:
            self.reader.read(page, 0, page.lines.size)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(watched, Chip):
            if kind in (QEvent.Type.Enter, QEvent.Type.FocusIn):
                self._pointed_at = watched.word
                self._hover.start()
            elif kind == QEvent.Type.Leave:
                self._hover.stop()
        elif kind == QEvent.Type.Hide and watched is self.window:
            self.hush()
        elif kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            if event.key() == Qt.Key.Key_Escape:
                self.hush()
            return self.settings[HEAR_FIRST] and self._speaks_first(event)
        return False

    def _speaks_first(self, event: QKeyEvent) -> bool:
        slot, words = slot_for(event, self.settings[CHIP_KEYS]), self.window.chips.words()
        word = words[slot] if slot is not None and slot < len(words) else ""
        if not word or word == self._heard:
            return False
        self._heard = word
        self.say(word)
        return True

    def _watch_chips(self) -> None:
        for chip in self.window.chips.chips:
            chip.installEventFilter(self)

    def _watch(self, document: Document) -> None:
        document.page.lines.spliced.connect(self._interrupt)
        document.page.wrote.connect(self._echo_typing)
        document.page.moved.connect(self._note_size)

    def _switch(self, document: Document) -> None:
        document.page.installEventFilter(self)  # Again, to come before the filter that takes chips.
        self._interrupt()
        self._note_size()

    def _interrupt(self) -> None:
        self._heard = ""
        self.hush()

    def _note_size(self) -> None:
        self._size = self.window.page.lines.size

    def _echo_typing(self) -> None:
        page, wanted, old_size = self.window.page, self.settings[ECHO], self._size
        self._note_size()
        # A mark that takes an automatic space's place adds nothing. Chips have their own echo.
        if wanted == "off" or self._size - old_size not in (0, 1) or page.composing:
            return
        text = echo(
            page.caret().before, page.language, words=wanted != "sentences", sentences=wanted != "words"
        )
        if text.strip():
            self.say(text)

    def _echo_suggestion(self, suggestion: str) -> None:
        if self.settings[ECHO] in ("words", "both"):
            self.say(suggestion)

    def _speak_pointed_at(self) -> None:
        self._speak_choice(self._pointed_at)

    def _speak_choice(self, name: str) -> None:
        if name and self.settings[SPEAK_CHIPS] and not self.reader.page:
            self.say(name)

    def _speak_suggestions(self) -> None:
        words = (f"{slot}: {word}." for slot, word in enumerate(self.window.chips.words(), start=1) if word)
        self.reader.stop()
        self._utter(" ".join(words) or "No suggestions.")

    def _read_from_caret(self) -> None:
        page = self.window.page
        self.reader.read(page, page.textCursor().selectionStart(), page.lines.size)

    def _read_if_asked(self, key: str) -> None:
        if key == "Read Aloud":
            self.read_aloud()

    def _utter(self, text: str) -> None:
        language = self.window.page.language
        self.voice.say(text, language.code, language.name, self.settings[SPEECH_RATE] / 10)

    def _report(self, problem: str) -> None:
        if self.voice.speech is None:
            self.reader.stop()
        self.window.notices.post(problem, about=self)
