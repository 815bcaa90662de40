"""The on-screen keyboard's widget: its layers, its Shift, and the letters that it emphasises."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from editor.access.keyboard.key import Key
from editor.access.keyboard.layouts import GRID_ORDERS, Rows, layout, likeliest_first
from editor.access.keyboard.presses import capital
from editor.access.options import DWELL, KEY_ORDER, SCANNING
from editor.settings.store import Setting, Settings

_LAYERS = ("Letters", "Symbols", "Accents", "Edit")
_WIDTHS = {" ": 30, "Backspace": 17, "Enter": 15, "Shift": 15}
_LIKELY_CHANCE = 0.08
_LEAST_ROW_HEIGHT = 26


class Board(QFrame):
    pressed = Signal(str)
    """A character in its case, or a command that is not the keyboard's own business."""

    def __init__(self, settings: Settings, language: str, *, in_dialog: bool = False) -> None:
        super().__init__()
        self.setAccessibleName("On-screen keyboard")
        self.setAutoFillBackground(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.rows: list[list[Key]] = []
        self.lit: set[str] = set()
        self._settings, self._language, self._in_dialog = settings, language, in_dialog
        self._layer = "Letters"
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
        self.light("Shift", shifted)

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
        grid = order in GRID_ORDERS and self._layer == "Letters"
        self.rows = [list(map(Key, row)) for row in names]
        self._panel.hide()
        self._panel.deleteLater()
        self._panel = QWidget()
        column = QVBoxLayout(self._panel)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(5)
        for keys in self.rows:
            row = QHBoxLayout()
            column.addLayout(row, stretch=1)
            for key in keys:
                width = _WIDTHS.get(key.key, 10 if len(key.key) == 1 else 12)
                row.addWidget(key, stretch=10 if grid or self._layer == "Edit" else width)
                key.clicked.connect(partial(self._press, key))
            if grid and keys is not self.rows[-1]:
                row.addStretch(10 * (len(names[0]) - len(keys)))
        if outer := self.layout():
            outer.addWidget(self._panel)
        self._panel.show()
        self._relabel()

    def _relabel(self) -> None:
        moving = self._settings[KEY_ORDER] == "likelihood" and self._layer == "Letters"
        names = likeliest_first(self._names, self._chances) if moving else self._names
        likely = {letter for letter, chance in self._chances.items() if chance >= _LIKELY_CHANCE}
        dwell, scanning = self._settings[DWELL], self._settings[SCANNING] != "off"
        usable = {"Pause": dwell or scanning, "Place Caret": dwell}
        upper = bool(self.lit & {"Shift", "Caps Lock"})
        for keys, row in zip(self.rows, names, strict=True):
            for key, name in zip(keys, row, strict=True):
                key.key = name
                key.setEnabled(usable.get(name, True))
                caption = capital(key.key) if upper and len(key.key) == 1 else key.key
                if key.key == "Pause" and "Pause" in self.lit:
                    caption = "Resume"
                key.display(caption, likely=key.key in likely, lit=key.key in self.lit)

    def _press(self, key: Key, _checked: bool = False) -> None:
        if key.key in _LAYERS:
            self._show_layer(key.key)
        elif key.key in ("Shift", "Caps Lock", "Select"):
            self.light(key.key, key.key not in self.lit)
        else:
            self.pressed.emit(key.caption if len(key.key) == 1 else key.key)
            if len(key.key) == 1:
                self.light("Shift", False)
                if not key.key.isdigit() and (self._layer != "Edit" or key.key == " "):
                    self._show_layer("Letters")

    def _show_layer(self, layer: str) -> None:
        if layer != self._layer:
            self._layer = layer
            self.lit.discard("Select")
            self._build()
