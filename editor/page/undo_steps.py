"""Ties notes to the steps of Qt's undo stack, so that they go back and forth with Undo and Redo."""

from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QTextDocument


class UndoSteps(QObject):
    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self._document = document
        self._notes: list[dict[int, Any]] = []
        self._before_edit = self._highest = 0
        document.undoCommandAdded.connect(self._drop_undone)
        document.contentsChanged.connect(self._follow)

    @property
    def current(self) -> int:
        """The number of steps that Undo could take."""
        return self._document.availableUndoSteps()

    def new_notes(self) -> dict[int, Any]:
        """A dictionary by step. It loses an entry once Redo can no longer reach that step."""
        self._notes.append({})
        return self._notes[-1]

    def _follow(self) -> None:
        self._before_edit = self.current
        self._highest = max(self._highest, self._before_edit)

    def _drop_undone(self) -> None:
        if self._highest > self._before_edit:
            self._highest = self._before_edit
            for notes in self._notes:
                for step in [step for step in notes if step > self._before_edit]:
                    del notes[step]
