"""The Welcome panel. Every choice applies at once, and a click leaves the focus in the text."""

from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
)

from editor.assist.access.options import NOT_BY_DWELL, NOT_BY_SWITCH, SCANNED_FIRST, SCANNING
from editor.assist.access.presets import apply_preset, is_on, remove_preset
from editor.assist.neural.switch import NEURAL_MODEL
from editor.models.choice import model_titles
from editor.settings.form import Form
from editor.widgets.plain import button, plain_label
from editor.window.frame import Frame
from editor.window.hint import how_to_take_a_word
from editor.window.settings_pages import add_anywhere, add_interface_language, add_school
from editor.window.welcome.place import WELCOME
from editor.window.welcome.unaided import PressToScan, RestToClick
from predictor.neural.catalog import DEFAULT_NEURAL, MODELS, is_prepared, why_it_cannot_run
from predictor.translation import tr

_KEYBOARD, _DWELL, _BY_EAR = "", "pointer_only", "hear_it"
_WAYS = {
    _KEYBOARD: tr("Keyboard"),
    _BY_EAR: tr("By ear"),
    "on_screen_keyboard": tr("Mouse or touch"),
    _DWELL: tr("Resting pointer"),
    "one_switch": tr("One switch"),
    "two_switches": tr("Two switches"),
}
"""By the name of their preset."""
_INPUTS = ("one_switch", "two_switches", _DWELL, "on_screen_keyboard")
"""Only one is chosen at a time. Each may include those after it."""
_SCROLL_BAR_ROOM = 16


class Welcome(QFrame):
    def __init__(self, window: Frame) -> None:
        super().__init__()
        self.setAccessibleName(tr("Welcome"))
        self.setProperty(SCANNED_FIRST, True)
        self._window, self._settings, self._neural = window, window.settings, window.assistant.neural
        area = QScrollArea(widgetResizable=True)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        form = self._form = Form(self._settings, area.viewport())
        form.rows.setContentsMargins(18, 12, 18, 4)
        form.rows.setVerticalSpacing(10)
        title = plain_label(tr("Welcome to Foreword"))
        title.setObjectName("title")
        form.rows.addRow(title)
        self._hint = form.note("")
        self._add_languages()
        add_interface_language(form)
        self._add_ways()
        form.heading(tr("Suggestions"))
        add_school(form)
        self._add_neural()
        add_anywhere(form)
        area.setWidget(form)
        row = QHBoxLayout()
        row.setSpacing(8)
        row.setContentsMargins(18, 8, 18, 10)
        button(row, tr("Try It on a New Page"), self._practise)
        button(row, tr("Done"), self._finish).setToolTip(tr("Help > Welcome opens this again."))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(area)
        column.addLayout(row)
        for control in (*self.findChildren(QComboBox), *self.findChildren(QAbstractButton)):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            if isinstance(control, QAbstractButton):  # Alt and a letter belong to the menus.
                control.setText(control.text().replace("&", ""))
        for label in self.findChildren(QLabel):
            if label.buddy():
                label.setText(label.text().replace("&", ""))
        self.setFocusProxy(self._languages)
        RestToClick(self._ways[_DWELL], window.host)
        PressToScan(self, window.host)
        for signal in (self._settings.changed, window.loader.changed, self._neural.job.ended):
            signal.connect(self._show_choices)
        self._show_choices()

    def sizeHint(self) -> QSize:
        return self._form.minimumSizeHint() + QSize(_SCROLL_BAR_ROOM, 0)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # Larger menus need a wider panel.
            self.updateGeometry()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._finish()
        else:
            super().keyPressEvent(event)

    def _add_languages(self) -> None:
        self._languages = QComboBox(minimumContentsLength=10)
        self._languages.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for title, model in model_titles():
            self._languages.addItem(title, model)
        self._languages.activated.connect(self._choose_language)
        self._form.add_row(tr("I write in"), self._languages)

    def _add_ways(self) -> None:
        self._form.heading(tr("How do you write?"))
        grid = QGridLayout()
        grid.setSpacing(8)
        self._ways: dict[str, QPushButton] = {}
        for number, (way, name) in enumerate(_WAYS.items()):
            choice = self._ways[way] = QPushButton(name)
            choice.setCheckable(True)
            choice.clicked.connect(partial(self._choose_way, way))
            for passed_over in (NOT_BY_DWELL, NOT_BY_SWITCH):
                choice.setProperty(passed_over, way != _BY_EAR)
            grid.addWidget(choice, *divmod(number, 2))
            grid.setColumnStretch(number % 2, 1)
        self._form.rows.addRow(grid)
        self._way_note = self._form.note("")

    def _add_neural(self) -> None:
        note = tr("Better English suggestions, made on this computer.")
        if not is_prepared(DEFAULT_NEURAL):
            note = tr(
                "Better English suggestions, made on this computer. Downloads {size} MB.",
                size=MODELS[DEFAULT_NEURAL].download_mb,
            )
        self._neural_box = self._form.tick_box(tr("Neural model"), why_it_cannot_run() or note)
        self._neural_box.setDisabled(bool(why_it_cannot_run()))
        self._neural_box.clicked.connect(lambda on: self._neural.choose(DEFAULT_NEURAL if on else ""))

    def _input(self) -> str:
        return next((way for way in _INPUTS if is_on(self._settings, way)), _KEYBOARD)

    def _show_choices(self, _setting: object = None) -> None:
        chosen = self._input()
        for way, choice in self._ways.items():
            choice.setChecked(is_on(self._settings, way) if way == _BY_EAR else way == chosen)
        if self._settings[SCANNING] != "off":
            note = tr("Press your switch when the frame is on the row that you want, and again on the item.")
        elif chosen == _DWELL:
            note = tr("Rest the pointer on anything to choose it.")
        else:
            note = tr(
                "Cannot click? Point at “Resting pointer” and wait, or press your switch five times, slowly."
            )
        self._way_note.setText(note)
        self._hint.setText(
            tr("Start typing whenever you like. {hint}", hint=how_to_take_a_word(self._settings))
        )
        self._languages.setCurrentIndex(self._languages.findData(self._window.loader.model))
        self._neural_box.setChecked(bool(self._settings[NEURAL_MODEL]) or self._neural.job.running)

    def _choose_language(self) -> None:
        self._window.models.choose(self._languages.currentData())

    def _choose_way(self, way: str, _checked: bool = False) -> None:
        if way == _BY_EAR:
            (remove_preset if is_on(self._settings, way) else apply_preset)(self._settings, way)
        elif way != self._input():
            for other in _INPUTS:
                if is_on(self._settings, other):
                    remove_preset(self._settings, other)
            if way != _KEYBOARD:
                apply_preset(self._settings, way)
        self._show_choices()

    def _practise(self) -> None:
        window = self._window
        if not window.tabs.current.blank:
            window.tabs.new()
        window.focus_page()
        text = tr(
            "Write a word’s first letters, and watch the chips. {hint}",
            hint=how_to_take_a_word(self._settings),
        )
        window.notices.post(text, about=window.tabs.current)

    def _finish(self) -> None:
        self._settings[WELCOME] = False
        self._window.status.tell(tr("Help > Welcome opens this again."))
