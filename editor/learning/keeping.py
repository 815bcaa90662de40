"""Decides when typed text counts as kept, and has it learnt then.

Learning cannot be taken back, so it waits until the writer saves, copies or closes the text. A tab
that is only left may yet be discarded. Until then the predictor knows the words from the document itself.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from editor.documents.document import Document
from editor.documents.tabs import Tabs
from editor.learning.personal import Personal
from editor.learning.typed import TypedText
from editor.suggestions.controller import Suggestions
from editor.suggestions.engine import Engine
from predictor.personal.documents import new_name

if TYPE_CHECKING:
    from predictor import Predictor


@dataclass
class _Draft:
    typed: TypedText
    predictor: Predictor | None = None
    """The one that it was last written with, which decides the language that it is learnt in."""
    names: list[str] = field(default_factory=list)
    """Those that it has had, by which the store knows one document from two."""


class Keeping(QObject):
    def __init__(self, tabs: Tabs, engine: Engine, suggestions: Suggestions, personal: Personal) -> None:
        super().__init__(tabs)
        self._engine, self._suggestions, self._personal = engine, suggestions, personal
        self._drafts: dict[Document, _Draft] = {}
        self._current: Document | None = None
        tabs.added.connect(self._watch)
        tabs.switched.connect(self._switch)
        tabs.removed.connect(self._close)
        engine.changed.connect(self._note_model)
        personal.changed.connect(self._drop_contexts)
        engine.closing.connect(self._close_all)
        suggestions.accepted.connect(self._leave_out_snippet)

    def keep_so_far(self) -> None:
        """Learns what has been typed in every document, short of an unfinished word."""
        for document in self._drafts:
            self._keep(document, finished=False)

    def drop_all(self) -> None:
        for draft in self._drafts.values():
            draft.typed.clear()

    def _drop_contexts(self) -> None:
        for draft in self._drafts.values():
            draft.typed.disown_learnt()

    def _keep(
        self, document: Document, start: int = 0, end: int | None = None, *, finished: bool = True
    ) -> None:
        draft = self._drafts.get(document)
        if draft and draft.predictor and not self._personal.paused:
            passages = draft.typed.take(start, end, finished=finished)
            # A document that has taught something keeps its identity when it is saved under a new name.
            is_renamed = bool(draft.names and document.path) and str(document.path) not in draft.names
            if is_renamed or (passages and not draft.names):
                draft.names.append(str(document.path or new_name()))
            if passages or is_renamed:
                self._personal.learn(draft.predictor, passages, tuple(draft.names))

    def _watch(self, document: Document) -> None:
        personal = self._personal
        draft = self._drafts[document] = _Draft(TypedText(document.page, lambda: personal.paused is False))
        document.saved.connect(partial(self._keep, document, finished=False))
        document.discarded.connect(draft.typed.clear)
        document.page.exported.connect(lambda start, end: self._keep(document, start, end))

    def _switch(self, document: Document) -> None:
        self._current = document
        self._note_model()

    def _note_model(self) -> None:
        document, engine = self._current, self._engine
        if document and engine.predictor and (document.model or engine.default) == engine.model:
            self._drafts[document].predictor = engine.predictor

    def _close(self, document: Document) -> None:
        self._keep(document)
        del self._drafts[document]

    def _close_all(self) -> None:
        for document in list(self._drafts):
            self._close(document)

    def _leave_out_snippet(self) -> None:
        if self._current and self._suggestions.taken_from in self._personal.snippets.values():
            self._drafts[self._current].typed.disown_last()
