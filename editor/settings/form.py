"""A page of the settings dialog: labelled controls that apply their setting at once."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from PySide6.QtGui import QFont
from PySide6.QtWidgets import QCheckBox, QComboBox, QFontComboBox, QFormLayout, QSpinBox, QWidget

from editor.settings.store import Setting, Settings

T = TypeVar("T")


class Form(QWidget):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.rows = QFormLayout(self)
        self.rows.setContentsMargins(24, 24, 24, 24)
        self.rows.setHorizontalSpacing(24)
        self.rows.setVerticalSpacing(14)
        self._showers: dict[Setting[Any], Callable[[Any], None]] = {}
        settings.changed.connect(self._show)

    def switch(self, label: str, setting: Setting[bool]) -> None:
        box = QCheckBox(label)
        self.add("", box, setting, box.setChecked)
        box.toggled.connect(partial(self.settings.__setitem__, setting))

    def number(self, label: str, setting: Setting[int], suffix: str = "") -> None:
        assert isinstance(setting.allowed, range)
        box = QSpinBox(minimum=setting.allowed[0], maximum=setting.allowed[-1], suffix=suffix)
        box.setSingleStep(setting.allowed.step)
        self.add(label, box, setting, box.setValue)
        box.valueChanged.connect(partial(self.settings.__setitem__, setting))

    def choice(self, label: str, setting: Setting[T], names: Mapping[T, str]) -> None:
        box, values, settings = QComboBox(), list(names), self.settings
        box.addItems(list(names.values()))
        self.add(label, box, setting, lambda value: box.setCurrentIndex(values.index(value)))
        box.currentIndexChanged.connect(lambda index: settings.__setitem__(setting, values[index]))

    def font_family(self, label: str, setting: Setting[str]) -> None:
        box, settings = QFontComboBox(), self.settings
        self.add(label, box, setting, lambda name: box.setCurrentFont(QFont(name) if name else self.font()))
        box.currentFontChanged.connect(lambda font: settings.__setitem__(setting, font.family()))

    def add(self, label: str, control: QWidget, setting: Setting[T], show: Callable[[T], None]) -> None:
        """Adds any control. `show` makes it display a value, now and when that changes elsewhere."""
        if label:
            control.setAccessibleName(label.replace("&", ""))
            self.rows.addRow(label, control)
        else:
            self.rows.addRow(control)
        self._showers[setting] = show
        self._show(setting)

    def _show(self, setting: Setting[Any]) -> None:
        if setting in self._showers:
            self._showers[setting](self.settings[setting])
