"""Underlines the unknown words in view. The checking runs on a worker, between keystrokes."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QObject, QTimer

from editor.assist.host import Host
from editor.assist.text.positions import units
from editor.assist.text.target import TextTarget
from editor.background.worker import Worker
from editor.settings.store import Setting
from predictor import Predictor
from predictor.text.words import APOSTROPHES

T = TypeVar("T")
UNDERLINES = Setting("spelling/underline", True)
PAUSE_MS = 120
# The checker must see whole chunks, to tell a word from part of an address.
_MARGIN = 250
_MOST_MARKS = 200


class UnknownWord(NamedTuple):
    start: int
    end: int
    word: str


class Underlines(QObject):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._host = host
        self.worker = Worker("spelling", host.workers)
        self._edits = 0
        """Counts changes of text and of target, so that an answer about an older text is dropped."""
        self._timer = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._timer.timeout.connect(self._check_view)
        host.target_opened.connect(self._watch)
        host.target_switched.connect(self._note_edit)
        host.loader.changed.connect(self.check_soon)
        host.settings.changed.connect(self.check_soon)
        host.workers.closing.connect(self._timer.stop)

    def check_soon(self) -> None:
        self._timer.start()

    def unless_edited(self, then: Callable[[T], object]) -> Callable[[T], object]:
        """A callback that does nothing if the text has changed by the time it is called."""
        edits = self._edits
        return lambda result: then(result) if edits == self._edits else None

    def find(self, start: int, end: int, then: Callable[[list[UnknownWord]], object]) -> None:
        """Gives the unknown words that touch a range, unless the text has changed by then."""
        predictor = self._host.loader.predictor
        if predictor is None:
            then([])
            return

        def finish(found: list[UnknownWord]) -> None:
            then([word for word in found if word.end >= start and word.start <= end])

        first = max(0, start - _MARGIN)
        text = self._host.target.text_between(first, end + _MARGIN)
        self.worker.submit(partial(_unknown, predictor, text, first), self.unless_edited(finish))

    def _watch(self, target: TextTarget) -> None:
        target.text_changed.connect(self._note_edit)
        for signal in (target.wrote, target.moved, target.scrolled):
            signal.connect(self.check_soon)

    def _note_edit(self) -> None:
        self._edits += 1
        self.check_soon()

    def _check_view(self) -> None:
        target = self._host.target
        if target.composing:  # Positions on the screen then count letters that the text lacks.
            return
        if self._host.settings[UNDERLINES]:
            self.find(*target.visible_span(), self._mark)
        else:
            target.underline([])

    def _mark(self, found: list[UnknownWord]) -> None:
        target = self._host.target
        finished = [(word.start, word.end) for word in found if not _is_being_typed(target, word)]
        target.underline(finished[:_MOST_MARKS])


def _is_being_typed(target: TextTarget, word: UnknownWord) -> bool:
    """Such a word is not wrong yet, even with an apostrophe after it, as in `couldn’`."""
    if not target.run.active:
        return False
    position = target.position
    if position == word.end + 1:
        return target.text_between(word.end, position) in APOSTROPHES
    return word.start < position <= word.end


def _unknown(predictor: Predictor, text: str, position: int) -> list[UnknownWord]:
    found, read = [], 0
    for start, end in predictor.checker.unknown_words(text):
        position += units(text[read:start])
        read = start
        found.append(UnknownWord(position, position + units(text[start:end]), text[start:end]))
    return found
