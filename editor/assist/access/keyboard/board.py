"""The on-screen keyboard's widget: its layers, its Shift, and the letters that it emphasises."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from editor.assist.access.keyboard.key import KeyButton
from editor.assist.access.keyboard.layouts import GRID_ORDERS, Rows, layout, likeliest_first
from editor.assist.access.options import DWELL, KEY_ORDER, SCANNING
from editor.assist.commands import Command
from editor.settings.store import Setting, Settings
from predictor.translation import tr

_LAYERS = (Command.LETTERS, Command.SYMBOLS, Command.ACCENTS, Command.EDIT)
_WIDTHS = {" ": 24, Command.BACKSPACE: 17, Command.ENTER: 15, Command.SHIFT: 15}
_LIKELY_CHANCE = 0.08
_LEAST_ROW_HEIGHT = 26


class Board(QFrame):
    """The on-screen keyboard."""

    pressed = Signal(object)
    """A character in its case, or a command that is not the keyboard's own business."""

    def __init__(self, settings: Settings, language: str, *, in_dialog: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(tr("On-screen keyboard"))
        self.setAutoFillBackground(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.rows: list[list[KeyButton]] = []
        self.lit: set[str] = set()
        self._settings, self._language, self._in_dialog = settings, language, in_dialog
        self._layer: str = Command.LETTERS
        self._chances: Mapping[str, float] = {}
        self._names: Rows = []
        self._panel = QWidget(self)
        QVBoxLayout(self).setContentsMargins(12, 4, 12, 6)
        settings.changed.connect(self._setting_changed)
        self._build()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, _LEAST_ROW_HEIGHT * 4)

    def follow(self, language: str, chances: Mapping[str, float], *, shifted: bool) -> None:
        self._chances = chances
        if language != self._language:
            self._language = language
            self._build()
        self.light(Command.SHIFT, shifted)

    def light(self, key: str, on: bool) -> None:
        self.lit = self.lit | {key} if on else self.lit - {key}
        self._relabel()

    def _setting_changed(self, setting: Setting[Any]) -> None:
        if setting is KEY_ORDER:
            self._build()
        elif setting in (DWELL, SCANNING):
            self._relabel()

    def _build(self) -> None:
        order = self._settings[KEY_ORDER]
        names = self._names = layout(self._language, order, self._layer, in_dialog=self._in_dialog)
        grid = order in GRID_ORDERS and self._layer == Command.LETTERS
        self.rows = [list(map(KeyButton, row)) for row in names]
        self._panel.hide()
        self._panel.deleteLater()
        self._panel = QWidget()
        column = QVBoxLayout(self._panel)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        for keys in self.rows:
            row = QHBoxLayout()
            column.addLayout(row, stretch=1)
            for key in keys:
                width = _WIDTHS.get(key.key, 10 if len(key.key) == 1 else 12)
                row.addWidget(key, stretch=10 if grid or self._layer == Command.EDIT else width)
                key.clicked.connect(partial(self._press, key))
            if grid and keys is not self.rows[-1]:
                row.addStretch(10 * (len(names[0]) - len(keys)))
        if outer := self.layout():
            outer.addWidget(self._panel)
        self._panel.show()
        self._relabel()

    def _relabel(self) -> None:
        moving = self._settings[KEY_ORDER] == "likelihood" and self._layer == Command.LETTERS
        names = likeliest_first(self._names, self._chances) if moving else self._names
        likely = {letter for letter, chance in self._chances.items() if chance >= _LIKELY_CHANCE}
        dwell, scanning = self._settings[DWELL], self._settings[SCANNING] != "off"
        usable: dict[str, bool] = {Command.PAUSE: dwell or scanning, Command.PLACE_CARET: dwell}
        upper = bool(self.lit & {Command.SHIFT, Command.CAPS_LOCK})
        for keys, row in zip(self.rows, names, strict=True):
            for key, name in zip(keys, row, strict=True):
                key.setEnabled(usable.get(name, True))
                key.display(name, upper=upper, likely=name in likely, lit=name in self.lit)

    def _press(self, key: KeyButton, _checked: bool = False) -> None:
        if key.key in _LAYERS:
            self._show_layer(key.key)
        elif key.key in (Command.SHIFT, Command.CAPS_LOCK, Command.SELECT):
            self.light(key.key, key.key not in self.lit)
        else:
            self.pressed.emit(key.output)
            if len(key.key) == 1:
                self.light(Command.SHIFT, False)
                if not key.key.isdigit() and (self._layer != Command.EDIT or key.key == " "):
                    self._show_layer(Command.LETTERS)

    def _show_layer(self, layer: str) -> None:
        if layer != self._layer:
            self._layer = layer
            self.lit.discard(Command.SELECT)
            self._build()
