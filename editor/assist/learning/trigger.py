"""Decides when typed text counts as kept, and has it learnt then.

Learning cannot be taken back, so it waits until a target says that its text is kept (saved or copied),
or is closed. Until then the predictor knows the words from the text itself.
"""

from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QObject

from editor.assist.host import Host
from editor.assist.learning.store_client import WordStoreClient
from editor.assist.suggestions.controller import Suggestions
from editor.assist.text.target import TextTarget
from predictor import Predictor
from predictor.personal.documents import new_name


@dataclass
class _Draft:
    """What the word store must be told about a target's text."""

    predictor: Predictor | None = None
    """The one that it was last written with, which decides the language that it is learnt in."""
    names: list[str] = field(default_factory=list)
    """Those that it has had, by which the store knows one document from two."""


class LearnTrigger(QObject):
    def __init__(self, host: Host, suggestions: Suggestions, store: WordStoreClient) -> None:
        super().__init__(host)
        self._host, self._suggestions, self._store = host, suggestions, store
        self._drafts: dict[TextTarget, _Draft] = {}
        host.target_opened.connect(self._watch)
        host.target_switched.connect(self._note_model)
        host.target_closed.connect(self._close)
        host.loader.changed.connect(self._note_model)
        host.workers.closing.connect(self._close_all)
        store.changed.connect(self._drop_contexts)
        suggestions.accepted.connect(self._leave_out_snippet)

    def keep_so_far(self) -> None:
        """Learns what has been typed in every target, short of an unfinished word."""
        for target in self._drafts:
            self._keep(target, 0, target.size, finished=False)

    def drop_all(self) -> None:
        for target in self._drafts:
            target.typed.clear()

    def _drop_contexts(self) -> None:
        for target in self._drafts:
            target.typed.disown_learnt()

    def _keep(self, target: TextTarget, start: int, end: int, finished: bool) -> None:
        draft = self._drafts.get(target)
        if not draft or not draft.predictor or self._store.paused:
            return
        passages = target.typed.take(start, end, target.position, finished=finished)
        # A text that has taught something keeps its identity when it is saved under a new name.
        is_renamed = bool(draft.names and target.name) and target.name not in draft.names
        if is_renamed or (passages and not draft.names):
            draft.names.append(target.name or new_name())
        if passages or is_renamed:
            self._store.learn(draft.predictor, passages, tuple(draft.names))

    def _watch(self, target: TextTarget) -> None:
        self._drafts[target] = _Draft()
        target.typed.is_learning = lambda: self._store.paused is False and not target.secret
        target.kept.connect(partial(self._keep, target))

    def _note_model(self) -> None:
        target, loader = self._host.target, self._host.loader
        if target in self._drafts and loader.predictor and (target.model or loader.default) == loader.model:
            self._drafts[target].predictor = loader.predictor

    def _close(self, target: TextTarget) -> None:
        self._keep(target, 0, target.size, finished=True)
        del self._drafts[target]

    def _close_all(self) -> None:
        for target in list(self._drafts):
            self._close(target)

    def _leave_out_snippet(self) -> None:
        if self._suggestions.taken_from.casefold() in map(str.casefold, self._store.snippets.values()):
            self._host.target.typed.disown_last()
