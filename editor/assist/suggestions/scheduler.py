"""Gets one ranking for each request: from the neural model if that answers in time, or else without it."""

import time
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from editor.assist.host import Host
from editor.assist.neural_worker import Pause, guarded
from editor.assist.suggestions.pace import Pace
from predictor import Predictor
from predictor.editing.carrying import Answer, with_carried
from predictor.editing.edits import Caret

# Both count back from the end of the wait. The fallback, a ranking without the neural model, may first
# have text to read. The neural model still has to choose its chips once it has looked ahead.
_FALLBACK_SECONDS, _CHOOSING_SECONDS = 0.017, 0.009
_STOPPED_AFTER_KEYS = 3
"""A writer who has let the time for so many keys go by has stopped to think."""


class _ChipRequest(NamedTuple):
    caret: Caret
    chips: int
    began: float
    due: float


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
        self.pace = Pace(host.settings)
        self._request: _ChipRequest | None = None
        """The one for the present text. The neural model works on it even once it has been answered."""
        self.waiting = False
        """Whether that is still to be answered."""
        self._deadline = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._deadline.timeout.connect(self._advance_fallback)
        self._fallback_timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._fallback_timer.timeout.connect(self._advance_fallback)
        self._reading: Iterator[None] = iter(())
        self._fallback: list[str] | None = None
        self._last_neural = Answer(Caret(""), [])
        self._era = 0
        """Counts the changes to anything but the text, after which earlier answers may be wrong."""
        host.workers.closing.connect(self.pace.keep)
        host.workers.closing.connect(self.cancel)

    def use_neural(self, neural: Predictor | None) -> None:
        if neural is not self.neural:
            self.neural = neural
            self.worker.stop_reading_ahead()
            self._forget_answers()
            self.neural_changed.emit()

    def request(self, caret: Caret, count: int) -> None:
        """Takes the place of any earlier request. Without the neural model, the answer comes at once,
        unless the caret has jumped to where there is much to read."""
        self._drop_request()
        now, wait = time.monotonic(), self.pace.wait
        self._request, self.waiting, self._fallback = _ChipRequest(caret, count, now, now + wait), True, None
        predictor = self._loader.predictor
        self._reading = predictor.approach(caret.before, caret.after) if predictor else iter(())
        if self.neural:
            self._fallback_timer.start(round(1000 * (wait - _FALLBACK_SECONDS)))
            self._deadline.start(round(1000 * wait))
            self.ask_neural()
        else:
            self._advance_fallback()

    def ask_neural(self) -> None:
        """A model that has only just loaded thus reads the text, and is ready for the next key."""
        if (request := self._request) and (neural := self.neural):
            job = partial(guarded, partial(self._suggest, neural, request))
            self.worker.submit(job, partial(self._take_neural, request, self._era), self.broke.emit)

    def settle(self) -> None:
        """Answers now, without waiting for the neural model."""
        if self.waiting and (request := self._request):
            ranked = self._rank_fallback()
            if predictor := self._loader.predictor:
                answer = Answer(request.caret, ranked)
                ranked = with_carried(self._last_neural, answer, request.chips, predictor.language)
            self._answer(request, ranked)

    def note_key(self) -> None:
        self.pace.note_key()
        self._drop_request()

    def cancel(self) -> None:
        self._drop_request()
        self._forget_answers()

    def _forget_answers(self) -> None:
        self._last_neural = Answer(Caret(""), [])
        self._era += 1

    def _drop_request(self) -> None:
        self._request = None
        self._stop_waiting()
        self.worker.stop_reading_ahead()

    def _stop_waiting(self) -> None:
        self.waiting = False
        self._fallback_timer.stop()
        self._deadline.stop()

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
            caret = self._request.caret
            self._fallback = predictor.suggest(caret.before, self._request.chips, caret.after)
        return self._fallback or []

    def _suggest(self, neural: Predictor, request: _ChipRequest) -> list[str] | None:
        if request is not self._request:  # It went stale while the worker was busy.
            return None
        caret = request.caret
        return neural.suggest(caret.before, request.chips, caret.after, request.due - _CHOOSING_SECONDS)

    def _take_neural(self, request: _ChipRequest, era: int, ranked: list[str] | None) -> None:
        """An answer that is too late for its own key is kept for the next."""
        if ranked is None:
            return
        if era == self._era:
            self._last_neural = Answer(request.caret, ranked)
        if request is self._request and self.waiting:
            self._answer(request, ranked)
        if request is self._request and self.neural:
            gap, caret = self.pace.seconds_a_key, request.caret
            steps = self.neural.read_ahead(caret.before, caret.after)
            next_key, stopped = (request.began + keys * gap for keys in (1, _STOPPED_AFTER_KEYS))
            self.worker.read_ahead(Pause(steps, next_key, stopped, self.broke.emit))

    def _answer(self, request: _ChipRequest, ranked: list[str]) -> None:
        self._stop_waiting()
        self.ranked.emit(ranked, request.caret)
