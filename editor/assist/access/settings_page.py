"""The Access page of the settings."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from editor.appearance import options as look
from editor.assist.access import options
from editor.assist.access.presets import PLAIN, PRESET_NAMES, PRESETS, apply_preset
from editor.assist.suggestions.options import CHIP_SIZE
from editor.settings.form import Form
from editor.settings.store import Setting, Settings
from editor.widgets.menus import literal

_PRESETS_IN_A_ROW = 4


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
        self.setText("Press the switch…")


def fill_page(form: Form) -> None:
    form.heading("Presets")
    form.rows.addRow(_presets(form.settings))
    for section in (_speech, _pointer, _switches, _reading):
        section(form)
    form.heading("Screen readers")
    form.switch("Announce the best suggestion when I pause", options.ANNOUNCE)


def _presets(settings: Settings) -> QWidget:
    panel = QWidget(accessibleName="Presets")
    grid = QGridLayout(panel)
    grid.setContentsMargins(0, 0, 0, 0)
    for number, (name, preset) in enumerate(PRESETS.items()):
        button = QPushButton(PRESET_NAMES[name], autoDefault=False)
        button.setMinimumHeight(40)
        button.setAccessibleDescription("Preset")
        button.setProperty(options.NOT_BY_DWELL, name == PLAIN)
        button.setProperty(options.NOT_BY_SWITCH, options.SCANNING in preset)
        button.clicked.connect(partial(_apply, settings, name))
        grid.addWidget(button, *divmod(number, _PRESETS_IN_A_ROW))
    return panel


def _apply(settings: Settings, name: str, _checked: bool = False) -> None:
    apply_preset(settings, name)


def _speech(form: Form) -> None:
    form.heading("Speech")
    speech = form.switch("Turn on speech, and add the Speech menu", options.SPEECH)
    for control in (
        form.switch("Speak a chip under the pointer, the focus or the scan", options.SPEAK_CHIPS),
        form.switch("A chip's key speaks it first, and takes it when pressed again", options.HEAR_FIRST),
        form.choice("Echo as I write", options.ECHO, options.ECHO_NAMES),
        form.number("Speech rate", options.SPEECH_RATE),
    ):
        control.setEnabled(speech.isChecked())
        speech.toggled.connect(control.setEnabled)


def _pointer(form: Form) -> None:
    form.heading("Pointer and on-screen keyboard")
    form.switch("Dwell: click by resting the pointer", options.DWELL).setProperty(options.NOT_BY_DWELL, True)
    form.number("Dwell time", options.DWELL_TIME, " ms")
    form.switch("Show the on-screen keyboard", options.KEYBOARD)
    form.number("Keyboard height", options.KEYBOARD_HEIGHT, "%")
    form.choice("Letter order", options.KEY_ORDER, options.ORDER_NAMES)


def _switches(form: Form) -> None:
    form.heading("Switches")
    form.choice("Scanning", options.SCANNING, options.SCANNING_NAMES).setProperty(options.NOT_BY_SWITCH, True)
    form.number("Time for each step", options.SCAN_TIME, " ms")
    form.number("Ignore a second press for", options.SWITCH_REST, " ms")
    for label, setting, other in (
        ("Switch that selects", options.SELECT_KEY, options.STEP_KEY),
        ("Switch that steps", options.STEP_KEY, options.SELECT_KEY),
    ):
        button = SwitchButton(form.settings, setting, other)
        form.add(label, button, setting, button.show_key)


def _reading(form: Form) -> None:
    form.heading("Reading")
    form.number("Text size", look.ZOOM, "%")
    form.number("Chip size", CHIP_SIZE, "%")
    form.number("Menu and dialog size", look.MENU_SIZE, "%")
    form.number("Letter spacing", look.LETTER_SPACING, "%")
    form.number("Line spacing", look.LINE_SPACING, "%")
    form.choice("Page tint", look.PAGE_TINT, look.TINT_NAMES)
    form.switch("Highlight the current line", options.CURRENT_LINE)
