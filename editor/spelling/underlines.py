"""Underlines the unknown words in view. The checking runs on a worker, between keystrokes."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QTextCursor

from editor.background.worker import Worker
from editor.page.lines import units
from editor.page.page import Page
from editor.settings.store import Setting, Settings
from editor.suggestions.engine import Engine
from predictor.text.words import APOSTROPHES

if TYPE_CHECKING:
    from predictor import Predictor

UNDERLINES = Setting("spelling/underline", True)
PAUSE_MS = 120
# The checker must see whole chunks, to tell a word from part of an address.
_MARGIN = 250
_MOST_MARKS = 200


class Unknown(NamedTuple):
    start: int
    end: int
    word: str


class Underlines(QObject):
    def __init__(self, engine: Engine, settings: Settings) -> None:
        super().__init__(engine)
        self._engine, self._settings = engine, settings
        self.worker = Worker("spelling", engine)
        self._page: Page | None = None
        self._timer = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._timer.timeout.connect(self._check_view)
        engine.changed.connect(self.check_soon)
        engine.closing.connect(self._timer.stop)
        settings.changed.connect(self.check_soon)

    def attach(self, page: Page) -> None:
        self._page = page
        self.check_soon()

    def watch(self, page: Page) -> None:
        bar = page.verticalScrollBar()
        for signal in (page.wrote, page.moved, page.reshaped, bar.valueChanged):
            signal.connect(self.check_soon)

    @property
    def due(self) -> bool:
        return self._timer.isActive()

    def check_soon(self) -> None:
        self._timer.start()

    def find(self, start: int, end: int, then: Callable[[list[Unknown]], object]) -> None:
        """Gives the unknown words that touch a range, unless the text has changed by then."""
        page, predictor = self._page, self._engine.predictor
        if page is None or predictor is None:
            then([])
            return
        first, revision = max(0, start - _MARGIN), page.document().revision()

        def finish(found: list[Unknown]) -> None:
            if page is self._page and page.document().revision() == revision:
                then([word for word in found if word.end >= start and word.start <= end])

        self.worker.submit(
            partial(_unknown, predictor, page.lines.between(first, end + _MARGIN), first), finish
        )

    def _check_view(self) -> None:
        # While an input method composes, Qt's positions on screen count letters that the text lacks.
        if (page := self._page) is None or page.composing:
            return
        if not self._settings[UNDERLINES]:
            self._mark(page, [])
            return
        view = page.viewport().rect()
        top, bottom = (page.cursorForPosition(corner) for corner in (view.topLeft(), view.bottomRight()))
        top.movePosition(QTextCursor.MoveOperation.StartOfLine)
        bottom.movePosition(QTextCursor.MoveOperation.EndOfLine)
        self.find(top.position(), bottom.position(), partial(self._mark, page))

    def _mark(self, page: Page, found: list[Unknown]) -> None:
        # A word that is still being typed is not wrong yet.
        typing_at = page.textCursor().position() if page.in_run else -1
        found = [word for word in found if not word.start < typing_at <= word.end + _hangs(page, word)]
        page.underlines.show([word[:2] for word in found[:_MOST_MARKS]])


def _hangs(page: Page, word: Unknown) -> bool:
    """Whether an apostrophe follows, as in the unfinished `couldn’`."""
    return page.document().characterAt(word.end) in APOSTROPHES


def _unknown(predictor: Predictor, text: str, position: int) -> list[Unknown]:
    found, read = [], 0
    for start, end in predictor.checker.unknown_words(text):
        position += units(text[read:start])
        read = start
        found.append(Unknown(position, position + units(text[start:end]), text[start:end]))
    return found
