"""Decides when typed text counts as kept, and has it learnt then.

Learning cannot be taken back, so it waits until a target says that its text is kept (saved or copied),
or is closed. Until then the predictor knows the words from the text itself.
"""

from functools import partial
from itertools import accumulate

from PySide6.QtCore import QObject

from editor.assist.host import Host
from editor.assist.learning.store_client import WordStoreClient
from editor.assist.suggestions.controller import Suggestions
from editor.assist.text.positions import units
from editor.assist.text.target import TextTarget
from editor.assist.text.typed import Passage
from predictor.personal.documents import new_name


class LearnTrigger(QObject):
    def __init__(self, host: Host, suggestions: Suggestions, store: WordStoreClient) -> None:
        super().__init__(host)
        self._host, self._suggestions, self._store = host, suggestions, store
        self._names: dict[TextTarget, list[str]] = {}
        """Those that each text has had, by which the store knows one document from two."""
        host.target_opened.connect(self._watch)
        host.target_closed.connect(self._close)
        host.workers.closing.connect(self._close_all)
        store.changed.connect(self._drop_contexts)
        suggestions.accepted.connect(self._leave_out_snippet)

    def keep_so_far(self) -> None:
        """Learns what has been typed in every target, short of an unfinished word."""
        for target in self._names:
            self._keep(target, 0, target.size, finished=False)

    def drop_all(self) -> None:
        for target in self._names:
            target.typed.clear()

    def _drop_contexts(self) -> None:
        for target in self._names:
            target.typed.disown_learnt()

    def _keep(self, target: TextTarget, start: int, end: int, finished: bool) -> None:
        names = self._names.get(target)
        if names is None or self._store.paused:
            return
        passages = target.typed.take(start, end, target.position, finished=finished)
        # A text that has taught something keeps its identity when it is saved under a new name.
        is_renamed = bool(names and target.name) and target.name not in names
        if is_renamed or (passages and not names):
            names.append(target.name or new_name())
        if passages or is_renamed:
            self._store.learn([(each, self._models_of(target, each)) for each in passages], tuple(names))

    def _watch(self, target: TextTarget) -> None:
        self._names[target] = []
        target.typed.is_learning = lambda: self._store.paused is False and not target.secret
        target.kept.connect(partial(self._keep, target))

    def _models_of(self, target: TextTarget, passage: Passage) -> list[str]:
        """One for each of its lines."""
        lines = passage.text.split("\n")
        starts = accumulate((units(line) + 1 for line in lines[:-1]), initial=passage.start)
        return [self._host.languages.model_at(target, start) for start in starts]

    def _close(self, target: TextTarget) -> None:
        self._keep(target, 0, target.size, finished=True)
        del self._names[target]

    def _close_all(self) -> None:
        for target in list(self._names):
            self._close(target)

    def _leave_out_snippet(self) -> None:
        if self._suggestions.taken_from.casefold() in map(str.casefold, self._store.snippets.values()):
            self._host.target.typed.disown_last()
