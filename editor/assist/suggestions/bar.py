"""The bar of chips. Its size never depends on the words in it."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QGridLayout

from editor.appearance.options import LETTER_SPACING
from editor.assist.suggestions.chip import Chip
from editor.assist.suggestions.keys import key_name
from editor.assist.suggestions.options import CHIP_COUNT, CHIP_KEYS, CHIP_PLACE, CHIP_SIZE
from editor.settings.store import Settings
from predictor.translation import tr

_FLOATING_SCALE = 0.8
_WIDEST_CHIP = 2
"""Times the usual width: room for a long word at its full size."""
_NARROWEST_CHIP = 0.6
_NARROWEST_USUAL_CHIP = 100
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class ChipBar(QFrame):
    """A frame, because screen readers pass over the name of a bare widget."""

    chosen = Signal(int)
    left = Signal()
    """The writer wants the focus back in the text."""
    rebuilt = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.setAccessibleName(tr("Suggestions"))
        self.setAutoFillBackground(True)
        self.chips: list[Chip] = []
        self._settings = settings
        self._grid = QGridLayout(self)
        self._room, self._key_size = QSize(), QSize(0, 0)
        self._shows_keys = True
        settings.follow(self._rebuild, CHIP_COUNT, CHIP_SIZE, CHIP_KEYS, CHIP_PLACE, LETTER_SPACING)

    def words(self) -> list[str]:
        return [chip.word for chip in self.chips]

    def offer(self, slots: Sequence[str], best: str) -> None:
        for chip, word in zip(self.chips, slots, strict=True):
            chip.offer(word, [other for other in slots if other != word], best=bool(word) and word == best)

    def show_keys(self, shown: bool) -> None:
        """Their names are only clutter to someone who writes with a pointer or a switch."""
        if shown != self._shows_keys:
            self._shows_keys = shown
            self._rebuild()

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

    def fit(self, room: QSize, key_size: QSize | None = None) -> None:
        """Chips take several rows if one is too narrow, and grow only as far as all stay inside `room`.

        None is smaller than `key_size`, that of an on-screen key.
        """
        self._room, self._key_size = room, key_size or QSize(0, 0)
        scale, count = self._settings[CHIP_SIZE] / 100, len(self.chips)
        if self._settings[CHIP_PLACE] == "caret":
            scale *= _FLOATING_SCALE
        columns = 0
        while room.isValid() and not (columns := self._columns_at(scale)) and scale > 1:
            scale = max(1, scale - 0.1)
        columns = columns or count
        for column in range(self._grid.columnCount()):
            self._grid.setColumnStretch(column, 0)
        for slot, chip in enumerate(self.chips):
            chip.set_scale(scale, self._key_size.height())
            widest = round(chip.sizeHint().width() * _WIDEST_CHIP)
            chip.setMaximumWidth(max(widest, 2 * self._key_size.width()))
            self._grid.removeWidget(chip)
            self._grid.addWidget(chip, slot // columns, 1 + slot % columns)
        # The outer columns get only what the chips cannot use.
        for column in range(columns + 2):
            self._grid.setColumnStretch(column, 1000 if 0 < column <= columns else 1)

    def _columns_at(self, scale: float) -> int:
        """How many chips of this size go in a row, or 0 if there is no room for all of them."""
        self.chips[0].set_scale(scale, self._key_size.height())
        size, gap, count = self.chips[0].sizeHint(), self._grid.spacing(), len(self.chips)
        room = self._room.shrunkBy(self._grid.contentsMargins())
        narrowest = max(size.width() * _NARROWEST_CHIP, _NARROWEST_USUAL_CHIP, self._key_size.width())
        most = int((room.width() + gap) / (narrowest + gap))
        rows = math.ceil(count / max(1, most))
        return math.ceil(count / rows) if most and rows * (size.height() + gap) - gap <= room.height() else 0

    def _rebuild(self) -> None:
        for chip in self.chips:
            self._grid.removeWidget(chip)
            chip.hide()
            chip.deleteLater()
        settings = self._settings
        floating = settings[CHIP_PLACE] == "caret"
        self._grid.setContentsMargins(*((5, 5, 5, 5) if floating else (12, 12, 12, 8)))
        self._grid.setSpacing(5 if floating else 8)
        keys = (key_name(slot, settings[CHIP_KEYS]) for slot in range(settings[CHIP_COUNT]))
        self.chips = [Chip(key if self._shows_keys else "", 1, settings[LETTER_SPACING]) for key in keys]
        self.fit(self._room, self._key_size)
        for slot, chip in enumerate(self.chips):
            chip.clicked.connect(partial(self._choose, slot))
            chip.show()
        self.rebuilt.emit()

    def _choose(self, slot: int, _checked: bool = False) -> None:
        self.chosen.emit(slot)
