"""Gets one ranking for each request: from the neural model if that answers in time, or else from KenLM."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from editor.background.waiting import in_slices
from editor.background.worker import Worker
from editor.suggestions.engine import Engine
from predictor.editing.edits import Caret
from predictor.errors import NeuralError

if TYPE_CHECKING:
    from predictor import Predictor

# The chips are due 50 ms after the key. Handling the key and painting them take up to 14 while the worker
# runs. KenLM's are got ready early, because it may first have to catch up with the text.
_STAND_BY_MS, _WAIT_MS = 18, 35
_LOOK_AHEAD_SECONDS = 0.026


class Ranker(QObject):
    ranked = Signal(object, object)
    """The suggestions, best first, and the caret that they are for."""
    missed = Signal()
    """The neural model was too late."""
    broke = Signal(str)
    """The neural model failed, for this reason."""

    def __init__(self, engine: Engine, parent: QObject) -> None:
        super().__init__(parent)
        self._engine = engine
        self.neural: Predictor | None = None
        """Set while the neural model is on for the model in use. Only `worker` may call it."""
        self.worker = Worker("neural", engine)
        self._request: tuple[Caret, int, float] | None = None
        # The letter is painted before the worker starts to compete for Python's lock.
        self._starter = QTimer(self, singleShot=True, interval=0)
        self._starter.timeout.connect(self._ask_neural)
        self._deadline = QTimer(self, singleShot=True, interval=_WAIT_MS, timerType=Qt.TimerType.PreciseTimer)
        self._deadline.timeout.connect(self._miss)
        self._stand_by = QTimer(self, singleShot=True)
        self._stand_by.timeout.connect(self._read_on)
        self._reading: Iterator[None] = iter(())
        self._from_kenlm: list[str] | None = None
        engine.closing.connect(self.cancel)

    @property
    def waiting(self) -> bool:
        return self._request is not None

    def request(self, caret: Caret, count: int) -> None:
        """Takes the place of any earlier request. Without the neural model, the answer comes at once,
        unless the caret has jumped to where there is much to read."""
        self._request, self._from_kenlm = (caret, count, time.monotonic()), None
        predictor = self._engine.predictor
        self._reading = predictor.approach(caret.before, caret.after) if predictor else iter(())
        if self.neural:
            self._starter.start()
            self._stand_by.start(_STAND_BY_MS)
            self._deadline.start()
        else:
            self._read_on()

    def settle(self) -> None:
        """Answers now, from KenLM."""
        if request := self._request:
            self._answer(request, self._ask_kenlm())

    def cancel(self) -> None:
        self._request = None
        self._starter.stop()
        self._stand_by.stop()
        self._deadline.stop()

    def read_ahead(self, caret: Caret) -> None:
        """Has a newly loaded neural model read the text, so that it is ready for the next key."""
        if self.neural:
            self._run(partial(self.neural.suggest, caret.before, 1, caret.after), lambda _: None)

    def corrections(self, text: str, count: int, after: str, then: Callable[[list[str]], object]) -> None:
        if self.neural:
            self._run(partial(self.neural.corrections, text, count, after), then)
        elif predictor := self._engine.predictor:
            for _ in in_slices(predictor.approach(text, after)):
                pass
            then(predictor.corrections(text, count, after))

    def _run(self, job: Callable[[], list[str]], then: Callable[[list[str]], object]) -> None:
        self.worker.submit(partial(_guarded, job), then, self.broke.emit)

    def _read_on(self) -> None:
        """Takes one step, so that keys are handled between them."""
        for _ in self._reading:
            self._stand_by.start(0)
            return
        if self._deadline.isActive():
            self._ask_kenlm()
        else:
            self.settle()

    def _ask_kenlm(self) -> list[str]:
        if self._from_kenlm is None and self._request and (predictor := self._engine.predictor):
            caret, count, _ = self._request
            self._from_kenlm = predictor.suggest(caret.before, count, caret.after)
        return self._from_kenlm or []

    def _ask_neural(self) -> None:
        if (request := self._request) and (neural := self.neural):
            self._run(partial(self._suggest, neural, request), partial(self._answer, request))

    def _suggest(self, neural: Predictor, request: tuple[Caret, int, float]) -> list[str]:
        if request is not self._request:  # It went stale while the worker was busy.
            return []
        caret, count, began = request
        return neural.suggest(caret.before, count, caret.after, deadline=began + _LOOK_AHEAD_SECONDS)

    def _answer(self, request: tuple[Caret, int, float], ranked: list[str]) -> None:
        if request is self._request:
            self.cancel()
            self.ranked.emit(ranked, request[0])

    def _miss(self) -> None:
        self.missed.emit()
        self._read_on()


def _guarded(job: Callable[[], list[str]]) -> list[str]:
    try:
        return job()
    except Exception as error:  # Its message may quote the text, so only its kind is told.
        raise NeuralError(f"The neural model has stopped ({type(error).__name__}).") from None
