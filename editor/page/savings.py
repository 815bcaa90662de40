"""Counts the keystrokes that suggestions really saved: what is undone or rubbed out does not count."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextDocument


class Savings(QObject):
    changed = Signal()

    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self._document = document
        self.keys = 0
        self.saved = 0
        # Each gain or loss, after the length of the undo history at which it was made.
        self._done: list[tuple[int, int]] = []
        self._undone: list[tuple[int, int]] = []
        document.undoCommandAdded.connect(self._forget_undone)
        document.contentsChanged.connect(self._follow_history)

    def count_key(self, gain: int = 0) -> None:
        """Counts a key or click that wrote `gain` characters more than a plain key would."""
        self.keys += 1
        if gain:
            self._done.append((self._document.availableUndoSteps(), gain))
            self.saved += gain
        self.changed.emit()

    def _forget_undone(self) -> None:
        self._undone.clear()

    def _follow_history(self) -> None:
        steps = self._document.availableUndoSteps()
        while self._done and self._done[-1][0] > steps:
            self._undone.append(self._done.pop())
            self.saved -= self._undone[-1][1]
        while self._undone and self._undone[-1][0] <= steps:
            self._done.append(self._undone.pop())
            self.saved += self._done[-1][1]
