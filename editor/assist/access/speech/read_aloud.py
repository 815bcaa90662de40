"""Reads a text aloud a sentence at a time, and marks the word being spoken."""

from collections.abc import Callable

from PySide6.QtCore import QElapsedTimer, QObject, QTimer
from shiboken6 import isValid

from editor.assist.access.speech.passages import CHUNK, LONGEST_SENTENCE, first_sentence
from editor.assist.access.speech.voice import Voice
from editor.assist.languages import ParagraphLanguages
from editor.assist.text.positions import units
from editor.assist.text.target import TextTarget
from predictor.text.language import Language

_USUAL_PACE = 62.0
"""Milliseconds a character, at about 175 words a minute."""


class ReadAloud(QObject):
    def __init__(
        self, voice: Voice, say: Callable[[str, Language], None], languages: ParagraphLanguages
    ) -> None:
        super().__init__(voice)
        self._voice, self._say, self._languages = voice, say, languages
        self.target: TextTarget | None = None
        """The text being read, if any."""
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

    def read(self, target: TextTarget, start: int, end: int) -> None:
        self.stop()
        if target.secret:
            return
        self.target, self._start, self._end, self._sentence = target, start, end, ""
        self._next_sentence()

    def stop(self) -> None:
        self._guesser.stop()
        if self.target is not None:
            if isValid(self.target):
                self.target.mark_spoken(None)
            self.target = None
            self._voice.hush()

    def _next_sentence(self) -> None:
        assert self.target is not None
        self._start += units(self._sentence)
        while self._start < self._end:
            text = self.target.text_between(self._start, min(self._end, self._start + LONGEST_SENTENCE))
            if text[:1].strip():
                language = self._languages.language_at(self.target, self._start)
                self._sentence = first_sentence(text, language)
                self._say(self._sentence, language)
                return
            self._start += len(text) - len(text.lstrip()) or 1
        self.stop()

    def _begin_sentence(self) -> None:
        self._clock.start()
        if self.target and not self._told_words:
            self._guesser.start()

    def _end_sentence(self) -> None:
        self._guesser.stop()
        if self.target:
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
        if self.target:
            start += self._start
            end = min(start + length, self._end)
            self.target.mark_spoken((start, end))
            self.target.reveal(end)
