"""Edits of any size that are one step to Undo. Qt gets them in pieces, so that the window never stands."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from editor.background.waiting import attend_to_window, in_slices
from editor.files.batches import batches, pieces
from editor.page.lines import Lines, insert_unmerged, units


class Change(NamedTuple):
    start: int
    end: int
    text: str


class _Group(NamedTuple):
    steps: range
    """Its part of Qt's undo history."""
    selection_before: tuple[int, int]
    caret_after: int


class History(QObject):
    finished = Signal()

    def __init__(self, page: QPlainTextEdit, lines: Lines) -> None:
        super().__init__(page)
        self._page, self._lines, self._document = page, lines, page.document()
        self.busy = False
        self._done: list[_Group] = []
        self._undone: list[_Group] = []
        self._document.redoAvailable.connect(self._forget_undone)
        lines.loaded.connect(self._forget)

    def replace_selection(self, lines: Sequence[str]) -> None:
        cursor = self._page.textCursor()
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        size = self._lines.size
        self.edit(self._replacing(start, end, lines), lambda: end + self._lines.size - size)

    def edit(self, changes: Iterable[Change], caret: Callable[[], int]) -> None:
        """Each change counts positions in the text as the last one left it. `caret` is asked at the end."""
        first, cursor = self._steps(), self._page.textCursor()
        selection = cursor.anchor(), cursor.position()
        self._run(map(self._make, changes), lambda: (caret(),))
        if self._steps() > first:
            self._done.append(_Group(range(first, self._steps()), selection, caret()))

    def undo(self) -> None:
        if not self._done or self._done[-1].steps.stop != self._steps():
            QPlainTextEdit.undo(self._page)
            return
        group = self._done.pop()
        self._undone.append(group)
        self._run(self._travel(self._document.undo, group.steps.start), lambda: group.selection_before)

    def redo(self) -> None:
        self._forget_undone(self._document.isRedoAvailable())  # Qt is silent if a merged edit ended it.
        if not self._undone or self._undone[-1].steps.start != self._steps():
            QPlainTextEdit.redo(self._page)
            return
        group = self._undone.pop()
        self._done.append(group)
        self._run(self._travel(self._document.redo, group.steps.stop), lambda: (group.caret_after,))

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

    def _steps(self) -> int:
        return self._document.availableUndoSteps()

    def _travel(self, step: Callable[[], None], goal: int) -> Iterator[None]:
        while self._steps() != goal:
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
            # A block that is begun elsewhere starts with a move, which keeps it apart from earlier typing.
            block = QTextCursor(self._document)
            block.beginEditBlock()
            insert_unmerged(self._lines.cursor(change.start, change.end), change.text)
            block.endEditBlock()

    def _forget_undone(self, can_redo: bool) -> None:
        if not can_redo:
            self._undone.clear()

    def _forget(self) -> None:
        self._done, self._undone = [], []
