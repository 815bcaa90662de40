"""The one thread that may ask a neural model for suggestions, and what it does while the writer pauses."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QTimer

from editor.background.worker import Worker, Workers
from predictor.errors import NeuralError
from predictor.translation import tr


@dataclass(frozen=True, eq=False)
class Pause:
    """Work for the time between two keys. Times are on `time.monotonic`."""

    steps: Iterator[None]
    next_key: float
    """When that is expected. A step cannot be cut short, so none may be running then."""
    stopped: float
    """From when the writer has plainly stopped, so that steps go on."""
    broke: Callable[[str], object]


class NeuralWorker(Worker):
    """Every host shares it, so that a key in one ends the reading ahead for another."""

    def __init__(self, parent: Workers) -> None:
        super().__init__("neural", parent)
        self._pause: Pause | None = None
        self._step_seconds = 0.0
        self._later = QTimer(self, singleShot=True)
        self._later.timeout.connect(self._step_if_in_time)

    @property
    def is_reading_ahead(self) -> bool:
        return self._pause is not None

    def read_ahead(self, pause: Pause) -> None:
        """Each step is a job of its own, so that no other job waits for more than one."""
        self._pause = pause
        self._step_if_in_time()

    def stop_reading_ahead(self) -> None:
        self._pause = None
        self._later.stop()

    def _step_if_in_time(self) -> None:
        if not (pause := self._pause):
            return
        now = time.monotonic()
        if pause.next_key < now + self._step_seconds and now < pause.stopped:
            self._later.start(1 + round(1000 * (pause.stopped - now)))
        else:
            self.submit(
                partial(guarded, partial(self._step, pause)), partial(self._go_on, pause), pause.broke
            )

    def _step(self, pause: Pause) -> bool:
        """Whether there may be more."""
        began = time.monotonic()
        if pause is not self._pause or next(pause.steps, False) is False:
            return False
        # Many steps find their work done already, so the estimate follows the slow ones.
        self._step_seconds = max(time.monotonic() - began, 0.9 * self._step_seconds)
        return True

    def _go_on(self, pause: Pause, has_more: bool) -> None:
        if pause is self._pause:
            self._pause = pause if has_more else None
            self._step_if_in_time()


def guarded[T](job: Callable[[], T]) -> T:
    """Runs a job of the neural model, whose every fault is a `NeuralError`."""
    try:
        return job()
    except Exception as error:  # Its message may quote the text, so only its kind is told.
        raise NeuralError(tr("The neural model has stopped ({kind}).", kind=type(error).__name__)) from None
