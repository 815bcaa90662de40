"""Reads the page aloud a sentence at a time, and marks the word being spoken."""

from collections.abc import Callable

from PySide6.QtCore import QElapsedTimer, QObject, QTimer
from PySide6.QtWidgets import QTextEdit
from shiboken6 import isValid

from editor.access.speech.passages import CHUNK, LONGEST_SENTENCE, first_sentence
from editor.access.speech.voice import Voice
from editor.page.lines import units
from editor.page.page import Page

_USUAL_PACE = 62.0
"""Milliseconds a character, at about 175 words a minute."""


class Reader(QObject):
    def __init__(self, voice: Voice, say: Callable[[str], None]) -> None:
        super().__init__(voice)
        self._voice, self._say = voice, say
        self.page: Page | None = None
        """The page being read, if any."""
        self._sentence = ""
        self._start = self._end = 0
        self._told_words = False
        self._pace = _USUAL_PACE
        self._clock = QElapsedTimer()
        self._guesser = QTimer(self, interval=40)
        self._guesser.timeout.connect(self._guess_word)
        voice.began.connect(self._begin_sentence)
        voice.reached.connect(self._follow_engine)
        voice.ended.connect(self._end_sentence)

    def read(self, page: Page, start: int, end: int) -> None:
        self.stop()
        self.page, self._start, self._end, self._sentence = page, start, end, ""
        self._next_sentence()

    def stop(self) -> None:
        self._guesser.stop()
        if self.page is not None:
            if isValid(self.page):
                self.page.highlight("speech", [])
            self.page = None
            self._voice.hush()

    def _next_sentence(self) -> None:
        assert self.page is not None
        self._start += units(self._sentence)
        while self._start < self._end:
            text = self.page.lines.between(self._start, min(self._end, self._start + LONGEST_SENTENCE))
            if text[:1].strip():
                self._sentence = first_sentence(text, self.page.language)
                self._say(self._sentence)
                return
            self._start += len(text) - len(text.lstrip()) or 1
        self.stop()

    def _begin_sentence(self) -> None:
        self._clock.start()
        if self.page and not self._told_words:
            self._guesser.start()

    def _end_sentence(self) -> None:
        self._guesser.stop()
        if self.page:
            weight = min(0.7, len(self._sentence) / 100)
            self._pace += weight * (self._clock.elapsed() / len(self._sentence) - self._pace)
            self._next_sentence()

    def _follow_engine(self, start: int, length: int) -> None:
        self._told_words = True
        self._guesser.stop()
        self._mark(start, length)

    def _guess_word(self) -> None:
        """Speech Dispatcher does not say where it is, so go by the pace of the sentences before."""
        spoken = self._clock.elapsed() / max(self._pace, 1)
        word = [chunk for chunk in CHUNK.finditer(self._sentence) if chunk.start() <= spoken][-1]
        self._mark(units(self._sentence[: word.start()]), units(word[0]))

    def _mark(self, start: int, length: int) -> None:
        page = self.page
        if page is None:
            return
        cursor = page.lines.cursor(self._start + start, min(self._start + start + length, self._end))
        # Inside a selection, which has the accent's colour, the word must still stand out.
        mark = QTextEdit.ExtraSelection()
        mark.cursor = cursor
        mark.format.setBackground(page.palette().text())
        mark.format.setForeground(page.palette().base())
        mark.format.setFontUnderline(True)
        page.highlight("speech", [mark])
        page.reveal(cursor)
