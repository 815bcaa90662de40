"""Gets one ranking for each request: from the neural model if that answers in time, or else without it."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from editor.assist.host import Host
from predictor import Predictor
from predictor.editing.edits import Caret
from predictor.errors import NeuralError
from predictor.translation import tr

# The chips are due 50 ms after the key, and handling the key and painting take up to 14 of those.
# The fallback, a ranking without the neural model, starts earlier: it may first have text to read.
_FALLBACK_MS, _WAIT_MS = 18, 35
_LOOK_AHEAD_SECONDS = 0.026


class _ChipRequest(NamedTuple):
    caret: Caret
    chips: int
    began: float


class SuggestionScheduler(QObject):
    """Decides which model answers each request for chips, and when."""

    ranked = Signal(object, object)
    """The suggestions, best first, and the caret that they are for."""
    neural_changed = Signal()
    broke = Signal(str)
    """The neural model failed, for this reason."""

    def __init__(self, host: Host, parent: QObject) -> None:
        super().__init__(parent)
        self._loader = host.loader
        self.neural: Predictor | None = None
        """Present while the neural model is on for the model in use. Only `worker` may call it."""
        self.worker = host.loader.neural_worker
        self._request: _ChipRequest | None = None
        # The letter is painted before the worker starts to compete for Python's lock.
        self._starter = QTimer(self, singleShot=True, interval=0)
        self._starter.timeout.connect(self._ask_neural)
        self._deadline = QTimer(self, singleShot=True, interval=_WAIT_MS, timerType=Qt.TimerType.PreciseTimer)
        self._deadline.timeout.connect(self._advance_fallback)
        self._fallback_timer = QTimer(self, singleShot=True)
        self._fallback_timer.timeout.connect(self._advance_fallback)
        self._reading: Iterator[None] = iter(())
        self._fallback: list[str] | None = None
        host.workers.closing.connect(self.cancel)

    @property
    def waiting(self) -> bool:
        return self._request is not None

    def use_neural(self, neural: Predictor | None) -> None:
        if neural is not self.neural:
            self.neural = neural
            self.neural_changed.emit()

    def request(self, caret: Caret, count: int) -> None:
        """Takes the place of any earlier request. Without the neural model, the answer comes at once,
        unless the caret has jumped to where there is much to read."""
        self._request = _ChipRequest(caret, count, time.monotonic())
        self._fallback = None
        predictor = self._loader.predictor
        self._reading = predictor.approach(caret.before, caret.after) if predictor else iter(())
        if self.neural:
            self._starter.start()
            self._fallback_timer.start(_FALLBACK_MS)
            self._deadline.start()
        else:
            self._advance_fallback()

    def settle(self) -> None:
        """Answers now, without the neural model."""
        if request := self._request:
            self._answer(request, self._rank_fallback())

    def cancel(self) -> None:
        self._request = None
        self._starter.stop()
        self._fallback_timer.stop()
        self._deadline.stop()

    def read_ahead(self, caret: Caret) -> None:
        """Has a newly loaded neural model read the text, so that it is ready for the next key."""
        if self.neural:
            self._run(partial(self.neural.suggest, caret.before, 1, caret.after), lambda _: None)

    def _run(self, job: Callable[[], list[str]], then: Callable[[list[str]], object]) -> None:
        self.worker.submit(partial(guarded, job), then, self.broke.emit)

    def _advance_fallback(self) -> None:
        """Reads the text in short steps, with keys handled between them, and then ranks."""
        for _ in self._reading:
            self._fallback_timer.start(0)
            return
        if self._deadline.isActive():
            self._rank_fallback()
        else:
            self.settle()

    def _rank_fallback(self) -> list[str]:
        if self._fallback is None and self._request and (predictor := self._loader.predictor):
            caret, count, _ = self._request
            self._fallback = predictor.suggest(caret.before, count, caret.after)
        return self._fallback or []

    def _ask_neural(self) -> None:
        if (request := self._request) and (neural := self.neural):
            self._run(partial(self._suggest, neural, request), partial(self._answer, request))

    def _suggest(self, neural: Predictor, request: _ChipRequest) -> list[str]:
        if request is not self._request:  # It went stale while the worker was busy.
            return []
        caret, count, began = request
        return neural.suggest(caret.before, count, caret.after, deadline=began + _LOOK_AHEAD_SECONDS)

    def _answer(self, request: _ChipRequest, ranked: list[str]) -> None:
        if request is self._request:
            self.cancel()
            self.ranked.emit(ranked, request.caret)


def guarded[T](job: Callable[[], T]) -> T:
    """Runs a job of the neural model, whose every fault is a `NeuralError`."""
    try:
        return job()
    except Exception as error:  # Its message may quote the text, so only its kind is told.
        raise NeuralError(tr("The neural model has stopped ({kind}).", kind=type(error).__name__)) from None
