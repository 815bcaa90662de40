"""Knows which characters of a page the writer typed, and which of those are still to be learnt."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QObject

from editor.learning.spans import Spans, splice, within
from editor.page.lines import units
from editor.page.page import Page

_CHUNK = re.compile(r"\S+")
_LETTERS = re.compile(r"\w(?:\S*\w)?")
_CONTEXT = 1000
# Far enough to see all of any chunk that could be a word.
_REACH = 200
_MOST_STEPS = 1000


class Passage(NamedTuple):
    text: str
    before: str
    follows_typing: bool
    """Whether the writer also typed the last words of `before`."""


class _Marks(NamedTuple):
    typed: Spans = ()
    unlearnt: Spans = ()


class TypedText(QObject):
    def __init__(self, page: Page, is_learning: Callable[[], bool]) -> None:
        super().__init__(page)
        self._page, self._is_learning = page, is_learning
        self._marks = _Marks()
        self._last_written = (0, 0)
        self._cut = ("", _Marks())
        # The marks at each length of the undo history, so that Undo and Redo bring them back.
        self._history: dict[int, _Marks] = {}
        self._step = 0
        page.replaced.connect(self._note_writing)
        page.lines.loaded.connect(self.clear)
        page.document().contentsChange.connect(self._note_change)
        page.document().undoCommandAdded.connect(self._forget_undone)

    def clear(self) -> None:
        self._settle(_Marks())

    def disown_learnt(self) -> None:
        """What has been learnt is no longer given as a context, since its words may now be forgotten."""
        self._settle(self._marks._replace(typed=self._marks.unlearnt))

    def disown_last(self) -> None:
        """What was just written does not count as typed."""
        position, added = self._last_written
        self._splice(position, added, added, _Marks())

    def take(self, start: int = 0, end: int | None = None, *, finished: bool = True) -> list[Passage]:
        """The passages to learn, each of which is given only once.

        Unless the writer has `finished`, a word that is being typed is left for later.
        """
        page = self._page
        end = page.lines.size if end is None else end
        caret = page.textCursor().position()
        last_chunk = re.split(r"\s", page.lines.between(max(0, caret - _REACH), caret))[-1]
        unfinished = 0 if finished or last_chunk.endswith((".", "!", "?")) else units(last_chunk)
        waiting = within(self._marks.unlearnt, caret - unfinished, caret)
        ready = splice(self._marks.unlearnt, caret - unfinished, unfinished, unfinished)
        taken = [(start + left, start + right) for left, right in within(ready, start, end)]
        if not taken:
            return []
        passages = [passage for span in taken for passage in self._passages(*span)]
        rest = splice(ready, start, end - start, end - start)
        self._settle(
            self._marks._replace(unlearnt=splice(rest, caret - unfinished, unfinished, unfinished, waiting))
        )
        return passages

    def _passages(self, start: int, end: int) -> Iterator[Passage]:
        """Widens a span to whole chunks, less one at either end that has letters outside it."""
        lines = self._page.lines
        before, text = lines.between(max(0, start - _CONTEXT), start), lines.between(start, end)
        head, tail = re.split(r"\s", before)[-1], re.split(r"\s", lines.between(end, end + _REACH))[0]
        whole = head + text + tail
        chunks = [chunk for chunk in _CHUNK.finditer(whole) if _lies_in(chunk, len(head), len(head + text))]
        if not chunks:
            return
        first = chunks[0].start()
        before = before.removesuffix(head) + whole[:first]
        position = start - units(head) + units(whole[:first])
        # Learning counts up to two words of context.
        last_words = before.rsplit(maxsplit=2)[-2:]
        context = before.rstrip()
        for word in reversed(last_words):
            context = context.rstrip().removesuffix(word)
        reach = units(before[len(context) :])
        follows_typing = within(self._marks.typed, position - reach, position) == ((0, reach),)
        yield Passage(whole[first : chunks[-1].end()], before, follows_typing)

    def _note_writing(self, position: int, removed: int, added: int) -> None:
        spans = ((0, added),) if self._is_learning() else ()
        self._last_written = (position, added)
        self._splice(position, removed, added, _Marks(spans, spans))

    def _note_change(self, position: int, removed: int, added: int) -> None:
        page = self._page
        if page.writing:
            return
        step = page.document().availableUndoSteps()
        if step != self._step and step in self._history:
            self._marks, self._step = self._history[step], step
            return
        # Text that is cut and pasted back has only been moved.
        inserted, (cut_text, cut_marks) = _Marks(), self._cut
        if added and added == units(cut_text) and page.lines.between(position, position + added) == cut_text:
            inserted, self._cut = cut_marks, ("", _Marks())
        elif removed and position == page.copied[0] and removed == units(page.copied[1]):
            cut_marks = _Marks(*(within(spans, position, position + removed) for spans in self._marks))
            self._cut = (page.copied[1], cut_marks)
        self._splice(position, removed, added, inserted)

    def _splice(self, position: int, removed: int, added: int, inserted: _Marks) -> None:
        pairs = zip(self._marks, inserted, strict=True)
        self._marks = _Marks(*(splice(spans, position, removed, added, new) for spans, new in pairs))
        self._step = self._page.document().availableUndoSteps()
        self._history[self._step] = self._marks
        if len(self._history) > _MOST_STEPS:
            del self._history[next(iter(self._history))]

    def _forget_undone(self) -> None:
        step = self._step + 1
        for undone in [known for known in self._history if known >= step]:
            del self._history[undone]

    def _settle(self, marks: _Marks) -> None:
        """Nothing that Undo or a paste brings back from before now is learnt, as it may have been already."""
        self._marks, self._cut = marks, ("", _Marks())
        self._step = self._page.document().availableUndoSteps()
        self._history = {self._step: marks}


def _lies_in(chunk: re.Match[str], start: int, end: int) -> bool:
    letters = _LETTERS.search(chunk.string, *chunk.span()) or chunk
    return start <= letters.start() and letters.end() <= end
