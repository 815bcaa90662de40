"""Times an action, and the longest gap that it leaves in the event loop."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from benchmarks.harness import Result
from benchmarks.harness.results import LONGEST_STALL

_TICK_MS = 2
_PATIENCE = 300
_AFTERMATH = 0.45
"""Seconds in which an action's late effects still count: the recovery copy, underlines and word count."""


def wait(seconds: float) -> None:
    """In a real event loop, which sleeps and wakes as the editor's own does."""
    loop = QEventLoop()
    timer = QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(loop.quit)
    timer.start(max(0, round(1000 * seconds)))
    loop.exec()


def wait_until(done: Callable[[], bool]) -> None:
    deadline = time.monotonic() + _PATIENCE
    while not done():
        if time.monotonic() > deadline:
            raise TimeoutError("The editor did not finish.")
        wait(_TICK_MS / 1000)


def paint() -> None:
    QApplication.processEvents()
    QApplication.processEvents()


class StallMeter:
    """A timer that is due all the time. It is late if the UI thread works, or waits for Python's lock."""

    def __init__(self) -> None:
        self.longest = 0.0
        self.longest_at_work = 0.0
        """The same, less any time for which the machine ran other programs."""
        self._last = time.perf_counter(), time.process_time()
        self._timer = QTimer(interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._timer.start()

    def result(self, seconds: float, note: str = "") -> Result:
        self._tick()
        self._timer.stop()
        if self.longest > LONGEST_STALL:
            note += f"{'; ' * bool(note)}{1000 * self.longest_at_work:.0f} ms of the stall on the processor"
        return Result(seconds, stall=self.longest, note=note)

    def _tick(self) -> None:
        (wall, used), self._last = self._last, (time.perf_counter(), time.process_time())
        gap = self._last[0] - wall
        self.longest = max(self.longest, gap)
        self.longest_at_work = max(self.longest_at_work, min(gap, self._last[1] - used))


def timed(action: Callable[[], object], done: Callable[[], bool] = lambda: True) -> Result:
    """Until the action is done and painted."""
    meter, began = StallMeter(), time.perf_counter()
    action()
    wait_until(done)
    paint()
    seconds = time.perf_counter() - began
    wait(_AFTERMATH)
    return meter.result(seconds)
