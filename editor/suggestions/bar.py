"""The row of chips. Its size never depends on the words in it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from editor.settings.store import Settings
from editor.suggestions.chip import Chip
from editor.suggestions.keys import key_name
from editor.suggestions.options import CHIP_COUNT, CHIP_KEYS, CHIP_PLACE, CHIP_SIZE

_FLOATING_SCALE = 0.8
_WIDEST_CHIP = 1.4
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class ChipBar(QWidget):
    chosen = Signal(int)
    left = Signal()
    """The writer wants the focus back in the text."""
    rebuilt = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.setAccessibleName("Suggestions")
        self.setAutoFillBackground(True)
        self.chips: list[Chip] = []
        self._settings = settings
        self._row = QHBoxLayout(self)
        self._row.addStretch()
        self._row.addStretch()
        settings.follow(self._rebuild, CHIP_COUNT, CHIP_SIZE, CHIP_KEYS, CHIP_PLACE)

    def words(self) -> list[str]:
        return [chip.word for chip in self.chips]

    def offer(self, slots: Sequence[str], best: str) -> None:
        for chip, word in zip(self.chips, slots, strict=True):
            chip.offer(word, best=bool(word) and word == best)

    def focus_best(self) -> None:
        max(self.chips, key=lambda chip: chip.best).setFocus(Qt.FocusReason.ShortcutFocusReason)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        slot = next((slot for slot, chip in enumerate(self.chips) if chip.hasFocus()), 0)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.chosen.emit(slot)
        elif event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        elif event.key() in _STEPS:
            self.chips[(slot + _STEPS[event.key()]) % len(self.chips)].setFocus()
        else:
            super().keyPressEvent(event)

    def _rebuild(self) -> None:
        for chip in self.chips:
            self._row.removeWidget(chip)
            chip.hide()
            chip.deleteLater()
        settings = self._settings
        floating = settings[CHIP_PLACE] == "caret"
        scale = settings[CHIP_SIZE] / 100 * (_FLOATING_SCALE if floating else 1)
        self._row.setContentsMargins(*((5, 5, 5, 5) if floating else (20, 14, 20, 10)))
        self._row.setSpacing(5 if floating else 10)
        self.chips = [Chip(key_name(n, settings[CHIP_KEYS]), scale) for n in range(settings[CHIP_COUNT])]
        for slot, chip in enumerate(self.chips):
            chip.setMaximumWidth(round(chip.sizeHint().width() * _WIDEST_CHIP))
            chip.clicked.connect(partial(self._choose, slot))
            self._row.insertWidget(slot + 1, chip, stretch=1)
            chip.show()
        self.rebuilt.emit()

    def _choose(self, slot: int, _checked: bool = False) -> None:
        self.chosen.emit(slot)
