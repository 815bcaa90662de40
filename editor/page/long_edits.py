"""Edits of any size that are one step to Undo. Qt gets them in pieces, so the window stays alive."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from editor.assist.text.positions import units
from editor.background.waiting import attend_to_window, in_slices
from editor.files.batches import batches, pieces
from editor.page.lines import Lines, insert_unmerged
from editor.page.undo_steps import UndoSteps


class Change(NamedTuple):
    """Replaces the text between two positions."""

    start: int
    end: int
    text: str


class _Group(NamedTuple):
    """One long edit."""

    steps: range
    """Its part of Qt's undo history."""
    selection_before: tuple[int, int]
    caret_after: int


class LongEdits(QObject):
    """Makes, undoes and redoes edits that span several of Qt's undo steps."""

    finished = Signal()

    def __init__(self, page: QPlainTextEdit, lines: Lines, steps: UndoSteps) -> None:
        super().__init__(page)
        self._page, self._lines, self._document = page, lines, page.document()
        self.busy = False
        self._steps = steps
        self._groups: dict[int, _Group] = steps.new_notes()
        """By the step at which each ends."""

    def replace_selection(self, lines: Sequence[str]) -> None:
        cursor = self._page.textCursor()
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        size = self._lines.size
        self.edit(self._replacing(start, end, lines), lambda: end + self._lines.size - size)

    def edit(self, changes: Iterable[Change], caret: Callable[[], int]) -> None:
        """Each change counts positions in the text as the last one left it. `caret` is asked at the end."""
        first, cursor = self._steps.current, self._page.textCursor()
        selection = cursor.anchor(), cursor.position()
        self._run(map(self._make, changes), lambda: (caret(),))
        last = self._steps.current
        if last > first:
            self._groups[last] = _Group(range(first, last), selection, caret())

    def undo(self) -> None:
        if group := self._groups.get(self._steps.current):
            self._run(self._travel(self._document.undo, group.steps.start), lambda: group.selection_before)
        else:
            QPlainTextEdit.undo(self._page)

    def redo(self) -> None:
        step = self._steps.current
        group = next((group for group in self._groups.values() if group.steps.start == step), None)
        if group and self._document.isRedoAvailable():
            self._run(self._travel(self._document.redo, group.steps.stop), lambda: (group.caret_after,))
        else:
            QPlainTextEdit.redo(self._page)

    def _run(self, steps: Iterable[None], selection: Callable[[], tuple[int, ...]]) -> None:
        self.busy = True
        try:
            for _ in in_slices(steps):
                pass
        finally:
            self.busy = False
        self._page.setTextCursor(self._lines.cursor(*selection()))
        self._page.ensureCursorVisible()
        self.finished.emit()

    def _travel(self, step: Callable[[], None], goal: int) -> Iterator[None]:
        while self._steps.current != goal:
            step()
            yield

    def _replacing(self, start: int, end: int, lines: Sequence[str]) -> Iterator[Change]:
        """The new text goes in before the old goes out, so a crash on the way loses neither."""
        (first, _), (last, _) = self._lines.locate(start), self._lines.locate(end)
        old = list(in_slices(batches(self._lines.all[first : last + 1])))
        cuts = [start, *(self._lines.position(first + part.start, 0) for part in old[1:]), end]
        new = list(in_slices(pieces(lines)))
        if len(old) == len(new) == 1:
            yield Change(start, end, new[0])
            return
        attend_to_window()
        for text in filter(None, new):
            yield Change(end, end, text)
            end += units(text)
        for left, right in zip(cuts[-2::-1], cuts[::-1], strict=False):
            yield Change(left, right, "")

    def _make(self, change: Change) -> None:
        if change.text or change.start < change.end:
            # Begun with another cursor, the block is not merged with earlier typing into one undo step.
            block = QTextCursor(self._document)
            block.beginEditBlock()
            insert_unmerged(self._lines, self._lines.cursor(change.start, change.end), change.text)
            block.endEditBlock()
