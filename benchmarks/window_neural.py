"""Types at five keys a second into the real window, without and then with the neural model.

Reports when the letter and the chips are painted, missed deadlines, memory, and CPU use when idle.
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil
from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtTest import QTest

from editor.app import launch
from editor.window.main import MainWindow
from predictor.neural.catalog import DEFAULT_NEURAL, is_prepared

_KEY_SECONDS = 0.2
_DEADLINE_MS = 50


def wait(seconds: float) -> None:
    """In a real event loop, which sleeps and wakes as the editor's own does."""
    loop = QEventLoop()
    timer = QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(loop.quit)
    timer.start(max(0, round(1000 * seconds)))
    loop.exec()


class Stopwatch(QObject):
    """Notes when the window has finished painting the letter, and then the chips, of a keystroke."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.began = self.letter = self.chips = 0.0
        self.changes = self.late = 0
        window.installEventFilter(self)
        window.suggestions.offered.connect(self._note_chips)
        window.suggestions.ranker.missed.connect(self._note_late)

    def press(self, key: str) -> tuple[float, float, int, int]:
        self.began, self.letter, self.chips, self.changes, self.late = time.perf_counter(), 0, 0, 0, 0
        QTest.keyClicks(self._window.page, key)
        wait(self.began + _KEY_SECONDS - time.perf_counter())
        return self.letter, self.chips or 1000 * _KEY_SECONDS, self.changes, self.late

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest:
            return False
        watched.event(event)
        now = 1000 * (time.perf_counter() - self.began)
        self.letter = self.letter or now
        self.chips = self.chips or now * bool(self.changes)
        return True

    def _note_chips(self) -> None:
        self.changes += 1
        self._window.chips.update()  # Even if they are the same, so that there is a painting to time.

    def _note_late(self) -> None:
        self.late += 1


def report(name: str, stopwatch: Stopwatch, keys: str) -> None:
    letter, chips, changes, late = np.array([stopwatch.press(key) for key in keys]).T
    print(
        f"{name:7} letter {np.median(letter):.1f}, p99 {np.percentile(letter, 99):.1f} ms; "
        f"chips {np.median(chips):.1f}, p99 {np.percentile(chips, 99):.1f} ms; "
        f"over {_DEADLINE_MS} ms {np.mean(chips > _DEADLINE_MS):.1%}; KenLM stood in {late.mean():.1%}; "
        f"most changes a key {changes.max():.0f}; {psutil.Process().memory_info().rss / 1e6:.0f} MB"
    )


def turn_on(window: MainWindow, model: str) -> None:
    began, longest = time.perf_counter(), 0.0
    window.neural.choose(model)
    while window.suggestions.ranker.worker.busy:
        before = time.perf_counter()
        wait(0.002)
        longest = max(longest, time.perf_counter() - before)
    if not window.suggestions.ranker.neural:
        raise SystemExit(window.notices.texts()[-1])
    print(f"loaded in {time.perf_counter() - began:.1f} s; the longest stall was {1000 * longest:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="UTF-8 English prose; its end is typed after its start")
    parser.add_argument("--keys", type=int, default=500)
    parser.add_argument("--neural-model", default=DEFAULT_NEURAL)
    options = parser.parse_args()
    if not is_prepared(options.neural_model):
        parser.error("prepare the model first, with foreword-predict --prepare")
    prose = options.text.read_text(encoding="utf-8").encode("ascii", "ignore").decode()
    start, keys = prose[: -options.keys], prose[-options.keys :].replace("\n", " ")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FOREWORD_HOME"] = folder
        _, window = launch([])
        stopwatch = Stopwatch(window)
        for name in ("KenLM", "neural"):
            window.page.lines.load(start.split("\n"))
            window.page.move_caret(len(start))
            wait(2)
            if name == "neural":
                turn_on(window, options.neural_model)
            report(name, stopwatch, keys)
        wait(2)
        used = time.process_time()
        wait(5)
        print(f"idle: {(time.process_time() - used) / 5:.2%} of a core, for the blinking caret")
        window.tabs.remove(window.tabs.current)
        window.close()
        window.engine.close()


if __name__ == "__main__":
    main()
