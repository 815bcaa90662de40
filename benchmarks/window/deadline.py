"""Keystrokes whose chips are late, at five keys a second with the neural model on."""

from __future__ import annotations

import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QEvent, QObject
from PySide6.QtTest import QTest

from benchmarks.harness import Inputs, Result, Row, Target, measure_all
from benchmarks.window import stage
from benchmarks.window.clock import wait, wait_until
from benchmarks.window.models import neural_model

if TYPE_CHECKING:
    from editor.window.main import MainWindow

ONLY_WHEN_NAMED = True
_KEYS, _KEY_SECONDS, _DEADLINE = 1000, 0.2, 0.05
_TARGETS = {
    "Chips later than 50 ms": Target(0.99, megabytes=600),
    "Chips from KenLM alone": Target(),
    "Neural chips, p99": Target(),
    "Letter, p99": Target(),
    "Processor use when idle": Target(),
}


def rows(inputs: Inputs) -> Iterator[Row]:
    found = measure_all(_type, stage.source(inputs), inputs.typed(1000), neural_model(), _KEYS)
    for feature, target in _TARGETS.items():
        yield Row(feature, "window, neural", f"{_KEYS:,} keys", found[feature], target=target)


class _Stopwatch(QObject):
    """Notes when the window has finished painting the letter, and then the chips, of a keystroke."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._began = self._letter = self._chips = 0.0
        self._changes = self._stood_in = 0
        window.installEventFilter(self)
        window.suggestions.offered.connect(self._note_chips)
        window.suggestions.scheduler._deadline.timeout.connect(self._note_stand_in)

    def press(self, key: str) -> tuple[float, float, int]:
        self._began = time.perf_counter()
        self._letter = self._chips = self._changes = self._stood_in = 0
        QTest.keyClicks(self._window.page, key)
        wait(self._began + _KEY_SECONDS - time.perf_counter())
        assert self._changes <= 1, "The chips changed twice for one key."
        return self._letter, self._chips or _KEY_SECONDS, self._stood_in

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest:
            return False
        watched.event(event)
        now = time.perf_counter() - self._began
        self._letter = self._letter or now
        self._chips = self._chips or now * bool(self._changes)
        return True

    def _note_chips(self) -> None:
        self._changes += 1
        self._window.chips.update()  # Even if they are the same, so that there is a painting to time.

    def _note_stand_in(self) -> None:
        self._stood_in += 1


def _type(source: Path, typed: Path, model: str, count: int) -> dict[str, Result]:
    window = stage.editor()
    window.files.open(stage.file_of(stage.prose(source, 50_000, 600) + "\n"))
    window.page.move_caret(window.page.lines.size)
    window.assistant.neural.choose(model)
    wait_until(lambda: stage.is_idle(window))
    assert window.suggestions.scheduler.neural, window.notices.texts()
    stopwatch = _Stopwatch(window)
    wait(1)
    letter, chips, stood_in = np.array([stopwatch.press(key) for key in stage.keys(typed, count)]).T
    wait(2)
    used = time.process_time()
    wait(5)
    results = [
        Result(100 * float(np.mean(chips > _DEADLINE)), "%"),
        Result(100 * stood_in.mean(), "%"),
        *(
            Result(np.percentile(times, 99), note=f"median {1000 * np.median(times):.1f} ms")
            for times in (chips, letter)
        ),
        Result(100 * (time.process_time() - used) / 5, "%", note="the caret blinks"),
    ]
    return dict(zip(_TARGETS, results, strict=True))
