"""A page of the settings dialog: labelled controls that apply their setting at once."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFontComboBox,
    QFormLayout,
    QLabel,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from editor.settings.store import Setting, Settings

_TICK_BOX_WIDTH = 26


class Form(QWidget):
    def __init__(self, settings: Settings, parent: QWidget) -> None:
        super().__init__(parent)
        self.settings = settings
        self.rows = QFormLayout(self)
        self.rows.setContentsMargins(24, 24, 24, 24)
        self.rows.setHorizontalSpacing(24)
        self.rows.setVerticalSpacing(14)
        self.rows.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        self._showers: dict[Setting[Any], Callable[[Any], None]] = {}
        settings.changed.connect(self._show)

    def heading(self, text: str) -> None:
        label = QLabel(text)
        label.setObjectName("heading")
        label.setContentsMargins(0, 12 if self.rows.rowCount() else 0, 0, 0)
        self.rows.addRow(label)

    def note(self, text: str) -> QLabel:
        self.rows.addRow(label := _note(text))
        return label

    def tick_box(self, label: str, note: str = "") -> QCheckBox:
        """One that the caller connects."""
        box = QCheckBox(label)
        box.setAccessibleDescription(note)
        column = QVBoxLayout()
        column.setSpacing(2)
        column.addWidget(box)
        if note:
            column.addWidget(explanation := _note(note))
            explanation.setContentsMargins(_TICK_BOX_WIDTH, 0, 0, 0)
        self.rows.addRow(column)
        return box

    def switch(self, label: str, setting: Setting[bool], note: str = "") -> QCheckBox:
        box = self.tick_box(label, note)
        self._showers[setting] = box.setChecked
        self._show(setting)
        box.toggled.connect(partial(self.settings.__setitem__, setting))
        return box

    def number(self, label: str, setting: Setting[int], suffix: str = "") -> QSpinBox:
        assert isinstance(setting.allowed, range)
        box = QSpinBox(minimum=setting.allowed[0], maximum=setting.allowed[-1], suffix=suffix)
        settings = self.settings
        box.setSingleStep(setting.allowed.step)
        self.add(label, box, setting, box.setValue)
        box.valueChanged.connect(partial(self.settings.__setitem__, setting))
        # A typed number between two steps is not kept, so the box goes back to the one that is.
        box.editingFinished.connect(lambda: box.setValue(settings[setting]))
        return box

    def choice[T](self, label: str, setting: Setting[T], names: Mapping[T, str]) -> QComboBox:
        box, values, settings = QComboBox(), list(names), self.settings
        box.addItems(list(names.values()))
        self.add(label, box, setting, lambda value: box.setCurrentIndex(values.index(value)))
        box.currentIndexChanged.connect(lambda index: settings.__setitem__(setting, values[index]))
        return box

    def font_family(self, label: str, setting: Setting[str]) -> None:
        box, settings = QFontComboBox(), self.settings
        self.add(label, box, setting, lambda name: box.setCurrentFont(QFont(name) if name else self.font()))
        box.currentFontChanged.connect(lambda font: settings.__setitem__(setting, font.family()))

    def add[T](self, label: str, control: QWidget, setting: Setting[T], show: Callable[[T], None]) -> None:
        """Adds any control. `show` makes it display a value, now and when that changes elsewhere."""
        self.add_row(label, control)
        self._showers[setting] = show
        self._show(setting)

    def add_row(self, label: str, control: QWidget) -> None:
        """Adds a control that the caller connects."""
        control.setAccessibleName(label.replace("&", ""))
        self.rows.addRow(label, control)
        if isinstance(control, QComboBox):
            for part in filter(None, (control.view(), control.lineEdit())):
                part.setAccessibleName(control.accessibleName())
        if isinstance(control, QComboBox | QSpinBox):
            control.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            control.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The wheel scrolls a long page, and does not change the controls that pass under the pointer."""
        if event.type() == QEvent.Type.Wheel and watched is not self.focusWidget():
            event.ignore()
            return True
        return False

    def _show(self, setting: Setting[Any]) -> None:
        if setting in self._showers:
            self._showers[setting](self.settings[setting])


def _note(text: str) -> QLabel:
    """A quiet explanation. Unlike the label of a tick box, it wraps."""
    label = QLabel(text, wordWrap=True, textFormat=Qt.TextFormat.PlainText)
    label.setObjectName("note")
    return label
