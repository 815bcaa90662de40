"""Times a key until its letter is painted, and until its chips are, in a real event loop."""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from benchmarks.harness import Result
from benchmarks.window.clock import wait, wait_until

if TYPE_CHECKING:
    from editor.assist.suggestions.controller import Suggestions

_REST = 0.008


class Moment(NamedTuple):
    """Seconds since the key."""

    elapsed: float
    worked: float
    """Those for which the UI thread was on the processor."""


class Stopwatch(QObject):
    """Presses keys on a page, and notes when its window has finished painting."""

    def __init__(self, page: QWidget, suggestions: Suggestions | None = None) -> None:
        super().__init__(page)
        self._page, self._suggestions = page, suggestions
        self.letters: list[Moment] = []
        self.chips: list[Moment] = []
        self._began = Moment(0, 0)
        self._awaits_letter = self._awaits_chips = False
        self._changes = 0
        page.window().installEventFilter(self)
        if suggestions:
            suggestions.offered.connect(self._note_chips)

    def press(self, key: str, seconds: float = _REST) -> None:
        """A character, or a key's name such as `F1`. It returns no sooner than `seconds` after the press."""
        pressed: Any = QKeySequence(key)[0].key() if len(key) > 1 else key  # type: ignore[index]
        self._awaits_letter, self._awaits_chips, self._changes = True, self._suggestions is not None, 0
        self._began = Moment(time.perf_counter(), time.thread_time())
        QTest.keyEvent(QTest.KeyAction.Press, self._page, pressed)
        self._page.update(0, 0, 1, 1)  # A key that writes nothing still has a painting to time.
        wait(seconds - self._now().elapsed)
        wait_until(lambda: not (self._awaits_letter or self._awaits_chips))
        QTest.keyEvent(QTest.KeyAction.Release, self._page, pressed)
        assert self._changes <= 1, "The chips changed twice for one key."

    def results(self) -> list[Result]:
        """The 99th percentile of the letters since the last call, and of the chips if there are any."""
        found = [percentile_99(moments) for moments in (self.letters, self.chips) if moments]
        self.letters, self.chips = [], []
        return found

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest:
            return False
        watched.event(event)
        now = self._now()
        if self._awaits_letter:
            self._awaits_letter = False
            self.letters.append(now)
        if self._awaits_chips and self._changes:
            self._awaits_chips = False
            self.chips.append(now)
        return True

    def _now(self) -> Moment:
        return Moment(time.perf_counter() - self._began.elapsed, time.thread_time() - self._began.worked)

    def _note_chips(self) -> None:
        self._changes += 1
        self._page.update(0, 0, 1, 1)  # So do chips that stay the same.


def percentile_99(moments: Sequence[Moment]) -> Result:
    (median, _), (p99, worked) = np.percentile(moments, [50, 99], axis=0)
    note = f"median {1000 * median:.1f} ms, p99 on the processor {1000 * worked:.1f}"
    return Result(p99, stall=max(moment.worked for moment in moments), note=note)
