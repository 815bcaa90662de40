"""The assistant's way into the store of learnt words. Every use of it runs on one worker, in order."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from operator import itemgetter
from threading import Event
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from editor.assist.host import Host
from editor.assist.model_loader import ModelLoader
from editor.assist.text.typed import Passage
from predictor.personal.my_words import MyWords, Topic
from predictor.secrets.blotting import without_labelled_secrets
from predictor.translation import tr

# The tokeniser reads it as a gap, which no n-gram crosses.
_GAP = " \ufffd "


class _StoreState(NamedTuple):
    paused: bool
    snippets: dict[str, str]
    topics: list[Topic]
    fault: str


class WordStoreClient(QObject):
    changed = Signal()
    """The writer changed the words, topics or snippets."""
    learnt = Signal()
    state_changed = Signal()
    """`paused`, `snippets` or `topics` may have changed."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._loader, self._notices = host.loader, host.notices
        self.worker = host.loader.learning_worker
        self.paused: bool | None = None
        """None until the store has been read. Nothing typed before then is learnt."""
        self.snippets: dict[str, str] = {}
        self.topics: list[Topic] = []
        self._words: MyWords | None = None
        self._pauses = 0
        """Counts the uses of `set_paused`, so that a reading from before one is not believed."""
        self._told = self._checked = ""
        host.loader.changed.connect(self.catch_up)

    def read[T](
        self,
        job: Callable[[MyWords], T],
        then: Callable[[T], object],
        failed: Callable[[str], object] | None = None,
    ) -> None:
        """For a job that the writer waits for."""
        self.worker.hurry_up()
        self._read_in_turn(job, then, failed)

    def _read_in_turn[T](
        self,
        job: Callable[[MyWords], T],
        then: Callable[[T], object],
        failed: Callable[[str], object] | None = None,
    ) -> None:
        if predictor := self._loader.predictor:
            self._words = predictor.my_words
        if self._words:  # While another model loads, the last one's will do.
            self.worker.submit(partial(job, self._words), then, failed or self._tell)
        elif failed:
            failed(tr("No model is in use."))

    def change[T](
        self,
        job: Callable[[MyWords], T],
        then: Callable[[T], object] | None = None,
        failed: Callable[[str], object] | None = None,
    ) -> None:
        def finish(result: T) -> None:
            if then:
                then(result)
            self.catch_up()
            self.changed.emit()

        self.read(job, finish, failed or self._notices.post)

    def learn(self, passages: list[tuple[Passage, list[str]]], names: Sequence[str]) -> None:
        """Each passage comes with the model for each of its lines."""
        job = partial(_learn, self._loader, passages, names, self.worker.hurry)
        self.worker.submit(job, lambda _: self.learnt.emit(), self._tell)

    def set_paused(self, paused: bool) -> None:
        self.paused = paused
        self._pauses += 1
        self.state_changed.emit()
        self.read(lambda words: setattr(words, "paused", paused), lambda _: None, self._notices.post)

    def catch_up(self) -> None:
        """Reads what another running copy may have changed, and tells of any fault with the store."""
        self._read_in_turn(_state, partial(self._adopt, self._pauses), self._retry)

    def check_store(self) -> None:
        """Making suggestions may have found the store damaged."""
        predictor = self._loader.predictor
        if predictor and predictor.notice and predictor.notice != self._checked:
            self._checked = predictor.notice
            self.catch_up()

    def _retry(self, fault: str) -> None:
        """A damaged store has been set aside by now, so a new one can take over."""
        if self._words:
            self._tell(fault)
            if self.paused:
                self.set_paused(True)
            self.read(_state, partial(self._adopt, self._pauses))

    def _adopt(self, pauses: int, state: _StoreState) -> None:
        paused, self.snippets, self.topics, fault = state
        if fault and fault != self._told and self.paused:
            self.set_paused(True)  # The pause was lost with the store.
        elif pauses == self._pauses:
            self.paused = paused
        self.state_changed.emit()
        self._tell(fault)

    def _tell(self, fault: str) -> None:
        if fault and fault != self._told:
            self._told = fault
            self._notices.post(fault, about=self)


def _state(words: MyWords) -> _StoreState:
    return _StoreState(words.paused, words.snippets(), words.topics(), words.store.notice)


def _learn(
    loader: ModelLoader, passages: list[tuple[Passage, list[str]]], names: Sequence[str], hurry: Event
) -> None:
    if predictor := loader.predictor_for(loader.model):
        predictor.learner.rename(names)
    for passage, models in passages:
        for model, (text, before, follows_typing, _) in _by_model(passage, models):
            if predictor := loader.learning_predictor_for(model):
                predictor.learner.hurry = hurry
                # Text that was not typed is needed to tell a secret, but must not be stored as a context.
                last_chunks = before.rpartition("\n")[2].split()[-1:]
                is_apart = follows_typing or all(map(predictor.model.tokeniser.ends_sentence, last_chunks))
                predictor.learner.learn(text, before if is_apart else before + _GAP, names)


def _by_model(passage: Passage, models: list[str]) -> Iterator[tuple[str, Passage]]:
    """Cuts a passage where the model of its lines changes."""
    text, before = passage.text, passage.before
    if len(set(models)) > 1:  # A cut must not part a secret from its label.
        text = without_labelled_secrets(text, before)
    for model, lines in groupby(zip(models, text.split("\n"), strict=True), key=itemgetter(0)):
        part = "\n".join(line for _, line in lines)
        yield model, passage._replace(text=part, before=before)
        before += part + "\n"
