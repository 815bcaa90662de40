"""Counts the keystrokes that suggestions really saved: what is undone or rubbed out does not count."""

from PySide6.QtCore import QObject, Signal

from editor.page.undo_steps import UndoSteps


class Savings(QObject):
    """Keys pressed, and keys that suggestions saved."""

    changed = Signal()

    def __init__(self, steps: UndoSteps) -> None:
        super().__init__(steps)
        self._steps = steps
        self._gains: dict[int, int] = steps.new_notes()
        self.keys = 0

    @property
    def saved(self) -> int:
        current = self._steps.current
        return sum(gain for step, gain in self._gains.items() if step <= current)

    def count_key(self, gain: int = 0) -> None:
        """Counts a key or click that wrote `gain` characters more than a plain key would."""
        self.keys += 1
        self.count_gain(gain)

    def count_gain(self, gain: int) -> None:
        """Counts characters that cost no key."""
        if gain:
            step = self._steps.current
            self._gains[step] = self._gains.get(step, 0) + gain
        self.changed.emit()
