"""Marks the mistakes in view. They are looked for between keystrokes, first without the neural model."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from PySide6.QtCore import QObject, QTimer
from rapidfuzz.distance import Prefix

from editor.assist.host import Host
from editor.assist.languages import SPELLING
from editor.assist.spelling.checking import BackgroundChecker
from editor.assist.spelling.left_alone import LeftAlone
from editor.assist.spelling.passages import Mistake, Passage, passages
from editor.assist.suggestions.options import SCHOOL
from editor.assist.suggestions.scheduler import SuggestionScheduler
from editor.assist.text.target import TextTarget
from editor.background.worker import Worker
from editor.settings.store import Setting
from predictor import Predictor
from predictor.proofreading.marks import Mark
from predictor.text.words import APOSTROPHES, word_before

UNDERLINES = Setting("spelling/underline", True)
PAUSE_MS = 120
# The chips share the neural model's thread, so it checks only once the writer has really stopped.
_NEURAL_PAUSE_MS = 1500
_MOST_MARKS = 200
# In characters: what is checked beyond the view, what the neural model checks while the writer waits,
# and how far from an edit its marks still hold.
_AHEAD, _SHORT_WAIT, _EDIT_REACH = 2000, 400, 30
_RECENT_PASSAGES = 50


class Underlines(QObject):
    def __init__(self, host: Host, scheduler: SuggestionScheduler) -> None:
        super().__init__(host)
        self._host, self._scheduler = host, scheduler
        self.worker = Worker("spelling", host.workers)
        self._quick = BackgroundChecker(host.loader.predictor_for, self.worker)
        self._neural: BackgroundChecker | None = None
        self._neural_predictor: Predictor | None = None
        self._timer = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._timer.timeout.connect(self._check_view)
        self._neural_timer = QTimer(self, singleShot=True)
        self._neural_timer.timeout.connect(self._check_view_again)
        self._find_again: Callable[[], None] | None = None
        """Present while `find` is at work."""
        host.target_opened.connect(self._watch)
        host.target_switched.connect(self.check_soon)
        host.loader.changed.connect(self._follow_models)
        host.languages.changed.connect(self._restart)
        scheduler.neural_changed.connect(self._follow_models)
        host.settings.follow(self._check_when_free, UNDERLINES)
        host.settings.follow(self.check_afresh, SCHOOL, SPELLING)
        host.workers.closing.connect(self._stop)

    @property
    def is_finding(self) -> bool:
        return self._find_again is not None

    def check_soon(self) -> None:
        """Drops whatever is under way, `find` included."""
        self._stop()
        self._timer.start()

    def check_afresh(self) -> None:
        """For when the words that count as right have changed."""
        for checker in filter(None, (self._quick, self._neural)):
            checker.forget()
        self._restart()

    def leave(self, mistake: Mistake) -> None:
        if left_alone := self._host.target.findChild(LeftAlone):
            left_alone.add(mistake)
        self.check_soon()

    def find(self, start: int, end: int, then: Callable[[list[Mistake]], object]) -> None:
        """Gives the mistakes that touch a range, unless the writer has gone on by then."""
        self._stop()
        self._find_again = partial(self.find, start, end, then)
        target, quick, neural = self._host.target, self._quick, self._neural
        wanted = self._passages(start, end)
        at_caret = [each for each in wanted if each.start <= target.position <= each.end]
        short = [each for each in self._for_neural(at_caret) if len(each.text) <= _SHORT_WAIT]

        def finish() -> None:
            self.check_soon()
            then(self._mistakes(wanted, start, end))

        if self._host.loader.predictor:
            quick.check(wanted, lambda: neural.check(short, finish) if neural else finish())
        else:
            finish()

    def _watch(self, target: TextTarget) -> None:
        LeftAlone(target, self._host.settings)
        for signal in (target.text_changed, target.wrote, target.moved):
            signal.connect(self.check_soon)
        target.scrolled.connect(self._check_when_free)

    def _check_when_free(self) -> None:
        if not self._find_again:
            self.check_soon()

    def _restart(self) -> None:
        (self._find_again or self.check_soon)()

    def _stop(self) -> None:
        self._find_again = None
        self._timer.stop()
        self._neural_timer.stop()
        self._stop_checkers()

    def _stop_checkers(self) -> None:
        for checker in filter(None, (self._quick, self._neural)):
            checker.stop()

    def _follow_models(self) -> None:
        scheduler = self._scheduler
        self._stop_checkers()
        if self._host.loader.loading:  # It may be a model that failed before.
            self._quick.forget()
        if (neural := scheduler.neural) is not self._neural_predictor:
            self._neural_predictor = neural
            self._neural = (
                BackgroundChecker(lambda _: neural, scheduler.worker, scheduler.broke.emit)
                if neural
                else None
            )
        self._restart()

    def _check_view(self) -> None:
        target = self._host.target
        if target.composing or target.busy:  # Positions on the screen may then not be the text's.
            return
        if not (self._host.loader.predictor and self._host.settings[UNDERLINES]):
            target.underline([])
            return
        self._check_with(self._quick, self._wait_for_neural)

    def _wait_for_neural(self) -> None:
        if self._neural:
            self._neural_timer.start(_NEURAL_PAUSE_MS if self._host.target.run.active else 0)

    def _check_view_again(self) -> None:
        if self._neural:
            self._check_with(self._neural, lambda: None)

    def _check_with(self, checker: BackgroundChecker, then: Callable[[], object]) -> None:
        target = self._host.target
        start, end = target.visible_span()
        if start == end:
            target.underline([])
            return
        near = self._passages(max(0, start - _AHEAD), min(end + _AHEAD, target.size))
        near = [_without_unfinished_word(target, each) for each in near]
        visible = [each for each in near if each.start <= end and each.end >= start]

        def its_own(found: list[Passage]) -> list[Passage]:
            return self._for_neural(found) if checker is self._neural else found

        def show() -> None:
            found = self._mistakes(visible, start, end)
            found = [each for each in found if not _is_being_typed(target, each)][:_MOST_MARKS]
            doubtful = {(each.start, each.end) for each in found if each.kind.is_doubtful}
            target.underline([(each.start, each.end) for each in found], doubtful)

        def go_beyond() -> None:
            show()
            checker.check(its_own(near), then)

        # Marks that wait to be found again would blink, were the others shown without them.
        is_gradual = checker is self._neural or not target.run.active
        checker.check(its_own(visible), go_beyond, lambda: show() if is_gradual else None)

    def _passages(self, start: int, end: int) -> list[Passage]:
        target = self._host.target
        model_at = partial(self._host.languages.model_at, target, typing=target.run.active)
        return [each._replace(model=model_at(each.start)) for each in passages(target, start, end)]

    def _for_neural(self, found: list[Passage]) -> list[Passage]:
        """The neural model is paired with the model in use."""
        return [each for each in found if each.model == self._host.loader.model]

    def _mistakes(self, checked: list[Passage], start: int, end: int) -> list[Mistake]:
        left_alone = self._host.target.findChild(LeftAlone)
        found = (passage.locate(mark) for passage in checked for mark in self._best_marks(passage))
        return [
            each
            for each in found
            if each.end >= start and each.start <= end and not (left_alone and left_alone.has(each))
        ]

    def _best_marks(self, passage: Passage) -> list[Mark]:
        """Until the neural model has seen an edit, its marks stand for the text that comes before it."""
        quick = self._quick.marks(passage) or []
        if not (self._neural and self._for_neural([passage])):
            return quick
        if (marks := self._neural.marks(passage)) is not None:
            return marks
        recent = islice(reversed(self._neural.results.items()), _RECENT_PASSAGES)
        shared = ((Prefix.similarity(text, passage.text), marks) for (text, *_), marks in recent)
        length, marks = max(shared, default=(0, []), key=lambda pair: pair[0])
        standing = [mark for mark in marks if mark.end <= length - _EDIT_REACH]
        taken = standing[-1].end if standing else 0
        return standing + [mark for mark in quick if mark.end > length - _EDIT_REACH and mark.start >= taken]


def _without_unfinished_word(target: TextTarget, passage: Passage) -> Passage:
    """So that a paragraph is checked once for each word that is added, and not for each letter."""
    if not target.run.active or passage.end != target.position:
        return passage
    return passage._replace(text=passage.text.removesuffix(word_before(passage.text, target.language)))


def _is_being_typed(target: TextTarget, mistake: Mistake) -> bool:
    """Such a word is not wrong yet, even with an apostrophe after it, as in `couldn’`."""
    if not target.run.active:
        return False
    position = target.position
    if position == mistake.end + 1:
        return target.text_between(mistake.end, position) in APOSTROPHES
    return mistake.start < position <= mistake.end
