"""The Presets and Access pages of the settings."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCheckBox, QPushButton

from editor.assist.access import options
from editor.assist.access.presets import (
    PLAIN,
    PRESET_NAMES,
    PRESET_NOTES,
    PRESETS,
    apply_preset,
    is_on,
    remove_preset,
)
from editor.settings.form import Form
from editor.settings.store import Setting, Settings
from editor.widgets.menus import literal
from predictor.translation import tr


class SwitchButton(QPushButton):
    """Shows a switch's key. Once clicked, it takes the next key that is pressed, whichever that is."""

    def __init__(self, settings: Settings, setting: Setting[int], other: Setting[int]) -> None:
        super().__init__(autoDefault=False)
        self._settings, self._setting, self._other = settings, setting, other
        self.listening = False
        self.setProperty(options.NOT_BY_SWITCH, True)
        self.clicked.connect(self._listen)

    def show_key(self, key: int) -> None:
        self.listening = False
        name = QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)
        self.setText(literal(name))
        self.setAccessibleDescription(name)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or not self.listening:
            return super().event(event)
        if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            settings, old = self._settings, self._settings[self._setting]
            if event.key() == settings[self._other]:
                settings[self._other] = old
            if event.key() not in (0, Qt.Key.Key_unknown):
                settings[self._setting] = event.key()
            self.show_key(settings[self._setting])
        event.accept()
        return True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.show_key(self._settings[self._setting])
        super().focusOutEvent(event)

    def _listen(self) -> None:
        self.setFocus()
        self.listening = True
        self.setText(tr("Press the switch…"))


class _PresetBoxes(QObject):
    """A tick box for each preset, which is ticked whenever the settings amount to it."""

    def __init__(self, form: Form) -> None:
        super().__init__(form)
        self._settings = form.settings
        self._boxes: dict[str, QCheckBox] = {}
        for name, note in PRESET_NOTES.items():
            box = self._boxes[name] = form.tick_box(PRESET_NAMES[name], note)
            box.setProperty(options.NOT_BY_SWITCH, options.SCANNING in PRESETS[name])
            box.setProperty(options.NOT_BY_DWELL, options.KEYBOARD in PRESETS[name])
            box.clicked.connect(partial(self._switch, name))
        form.settings.changed.connect(self._show)
        self._show()

    def _switch(self, name: str, _checked: bool = False) -> None:
        (apply_preset if self._boxes[name].isChecked() else remove_preset)(self._settings, name)
        self._show()

    def _show(self, _setting: Setting[Any] | None = None) -> None:
        for name, box in self._boxes.items():
            box.setChecked(is_on(self._settings, name))


def fill_presets(form: Form) -> None:
    settings = form.settings
    form.note(tr("Presets add to each other. The other pages change any part of them."))
    _PresetBoxes(form)
    plain = QPushButton(tr("Turn All Off"), autoDefault=False)
    for passed_over in (options.NOT_BY_DWELL, options.NOT_BY_SWITCH):
        plain.setProperty(passed_over, True)
    plain.clicked.connect(lambda: apply_preset(settings, PLAIN))
    form.rows.addRow(plain)


def fill_access(form: Form) -> None:
    _pointer(form)
    _switches(form)
    form.heading(tr("Screen readers"))
    form.switch(tr("Announce the best suggestion when I pause"), options.ANNOUNCE)


def _pointer(form: Form) -> None:
    form.heading(tr("Pointer and on-screen keyboard"))
    form.switch(tr("Dwell: click by resting the pointer"), options.DWELL).setProperty(
        options.NOT_BY_DWELL, True
    )
    form.number(tr("Dwell time"), options.DWELL_TIME, tr(" ms"))
    form.switch(tr("Show the on-screen keyboard"), options.KEYBOARD)
    form.number(tr("Keyboard height"), options.KEYBOARD_HEIGHT, tr("% of the window"))
    form.choice(tr("Letter order"), options.KEY_ORDER, options.ORDER_NAMES)


def _switches(form: Form) -> None:
    form.heading(tr("Switches"))
    form.choice(tr("Scanning"), options.SCANNING, options.SCANNING_NAMES).setProperty(
        options.NOT_BY_SWITCH, True
    )
    form.number(tr("Time for each step"), options.SCAN_TIME, tr(" ms"))
    form.number(tr("Ignore a second press for"), options.SWITCH_REST, tr(" ms"))
    for label, setting, other in (
        (tr("Switch that selects"), options.SELECT_KEY, options.STEP_KEY),
        (tr("Switch that steps"), options.STEP_KEY, options.SELECT_KEY),
    ):
        button = SwitchButton(form.settings, setting, other)
        form.add(label, button, setting, button.show_key)
