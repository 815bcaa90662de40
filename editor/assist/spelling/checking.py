"""Has passages checked on a worker, in slices that any key cuts short, and remembers their marks."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from editor.assist.neural_worker import guarded
from editor.assist.spelling.passages import Passage
from editor.background.worker import Worker
from predictor import Predictor
from predictor.proofreading.marks import Mark
from predictor.proofreading.paragraphs import ParagraphState

_Key = tuple[str, ParagraphState, str]
_SLICE_SECONDS = 0.05
_MOST_REMEMBERED = 2000


@dataclass(eq=False)
class _Request:
    waiting: list[_Key]
    then: Callable[[], object]
    progress: Callable[[], object]


@dataclass
class _Check:
    key: _Key
    steps: Iterator[Mark | None] | None = None
    marks: list[Mark] = field(default_factory=list)
    is_done: bool = False


class BackgroundChecker:
    """Only `worker` may use the predictors' checkers. It serves one request at a time."""

    def __init__(
        self,
        predictor_for: Callable[[str], Predictor | None],
        worker: Worker,
        broke: Callable[[str], object] | None = None,
    ) -> None:
        """`predictor_for` is called on the worker. With `broke`, any fault is the neural model's."""
        self._predictor_for, self._worker, self._broke = predictor_for, worker, broke
        self.results: dict[_Key, list[Mark]] = {}
        """Oldest first."""
        self._request: _Request | None = None
        self._check: _Check | None = None

    def marks(self, passage: Passage) -> list[Mark] | None:
        return self.results.get(_key(passage))

    def check(
        self,
        passages: Sequence[Passage],
        then: Callable[[], object],
        progress: Callable[[], object] = lambda: None,
    ) -> None:
        """Takes the place of any earlier request. `progress` is called after each passage that was new."""
        self._request = _Request(list(map(_key, passages)), then, progress)
        self._go_on(self._request)

    def stop(self) -> None:
        """The worker is free after its present step. If asked again, the passage goes on from there."""
        self._request = None

    def forget(self) -> None:
        self._request, self._check, self.results = None, None, {}

    def _go_on(self, request: _Request) -> None:
        key = next((key for key in request.waiting if key not in self.results), None)
        if key is None:
            self._request = None
            request.then()
            return
        if self._check is None or self._check.key != key:
            self._check = _Check(key)
        job = partial(self._run_slice, request, self._check)
        self._worker.submit(
            partial(guarded, job) if self._broke else job,
            lambda check: self._take(request, check),
            self._broke,
        )

    def _run_slice(self, request: _Request, check: _Check) -> _Check:
        deadline = time.monotonic() + _SLICE_SECONDS
        while request is self._request and not check.is_done and time.monotonic() < deadline:
            check.steps = check.steps or self._steps(*check.key)
            mark = next(check.steps, False)
            check.is_done = mark is False
            if isinstance(mark, Mark):
                check.marks.append(mark)
        return check

    def _steps(self, text: str, state: ParagraphState, model: str) -> Iterator[Mark | None]:
        if predictor := self._predictor_for(model):
            yield from predictor.checker.steps(text, state)

    def _take(self, request: _Request, check: _Check) -> None:
        if request is not self._request:
            return
        if check.is_done:
            self.results[check.key] = check.marks
            if len(self.results) > _MOST_REMEMBERED:
                del self.results[next(iter(self.results))]
            request.progress()
        self._go_on(request)


def _key(passage: Passage) -> _Key:
    return passage.text, passage.state, passage.model
