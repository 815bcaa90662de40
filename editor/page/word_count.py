"""Keeps the number of words up to date, in short slices between keystrokes."""

from PySide6.QtCore import QObject, QTimer, Signal

from editor.page.lines import Lines

_PAUSE_MS = 60
_SLICE = 20_000
"""About how many characters are counted at a time."""


class WordCount(QObject):
    changed = Signal()

    def __init__(self, lines: Lines) -> None:
        super().__init__(lines)
        self.total = 0
        self._running_total = 0
        self._uncounted: dict[int, list[str]] = {-1: [], 1: []}
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._count_some)
        lines.spliced.connect(self._note)

    def _note(self, _first: int, old: list[str], new: list[str]) -> None:
        added = self._uncounted[1]
        if len(old) == 1 and added and added[-1] is old[0]:
            added.pop()
        else:
            self._uncounted[-1] += old
        added += new
        self._timer.start(_PAUSE_MS)

    def _count_some(self) -> None:
        budget = _SLICE
        for sign, lines in self._uncounted.items():
            while lines:
                if budget < 0:
                    self._timer.start(0)
                    return
                line = lines.pop()
                self._running_total += sign * len(line.split())
                budget -= len(line) + 10
        self.total = self._running_total
        self.changed.emit()
