"""Chooses what the pointer rests on."""

from functools import partial

from PySide6.QtCore import QElapsedTimer, QPoint, QRect, QTimer
from PySide6.QtGui import QCursor, QGuiApplication
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from editor.assist.access.keyboard.board import Board
from editor.assist.access.keyboard.key import KeyButton
from editor.assist.access.modes import Access, Mode
from editor.assist.access.options import DWELL, DWELL_TIME, NOT_BY_DWELL
from editor.assist.access.pointing.controls import Control, click, control_at
from editor.assist.access.pointing.marker import Marker
from editor.assist.commands import Command
from editor.assist.suggestions.chip import Chip
from predictor.translation import tr

TICK = 25
_STRAY = 150
"""Milliseconds for which a tremor or a glance may leave a control without counting as leaving it."""
_STILL = 20
"""Pixels that the pointer may wander and still be at one spot."""


class Dwell(Mode):
    switched_by = (DWELL,)

    def __init__(self, access: Access) -> None:
        super().__init__(access)
        self.control: Control | None = None
        self._held = self._away = 0
        self._spent = _around(QCursor.pos())
        """Where the last choice was made. Nothing there is chosen until the pointer has left."""
        self._lit: set[str] = set()
        self._marker = Marker()
        self._clock = QElapsedTimer()
        self._clock.start()
        self.timer = QTimer(self, interval=TICK)
        self.timer.timeout.connect(self._tick)
        self.timer.start()
        access.asked.connect(self._toggle)

    def stop(self) -> None:
        self.timer.stop()
        self._marker.hide()
        for key in list(self._lit):
            self._toggle(key)

    @property
    def progress(self) -> float:
        return self._held / self.settings[DWELL_TIME] if self.control else 0

    def advance(self, point: QPoint, milliseconds: int) -> None:
        """Takes it that the pointer has been at `point` for this long."""
        if not self._spent.isNull():
            self._away = 0 if self._spent.contains(point) else self._away + milliseconds
            if self._away > _STRAY:
                self._spent = QRect()
            return
        if self.control and not (isValid(self.control.widget) and self.control.widget.isVisible()):
            self.control = None
        found = self._control_at(point)
        if found == self.control:
            self._held, self._away = self._held + milliseconds, 0
        else:
            self._away += milliseconds
            if self.control is None or self._away > _STRAY:
                self.control, self._held, self._away = found, 0, 0
        if self.control is None:
            self._marker.hide()
        elif self.progress < 1 or self._away:
            self._marker.show(self.control.widget.window(), self.control.on_screen(), progress=self.progress)
        else:
            self.control.choose()
            self._spend(self.control.on_screen())

    def _tick(self) -> None:
        # A stall is not time for which the writer saw the progress.
        elapsed, point = min(self._clock.restart(), 4 * TICK), QCursor.pos()
        if QGuiApplication.mouseButtons():  # A real click must not be followed by a second.
            self._spend(
                self.control.on_screen() if self.control and isValid(self.control.widget) else _around(point)
            )
        else:
            self.advance(point, elapsed)

    def _spend(self, area: QRect) -> None:
        self._spent, self.control, self._away = area, None, 0
        self._marker.hide()

    def _control_at(self, point: QPoint) -> Control | None:
        under, popup = QApplication.widgetAt(point), QApplication.activePopupWidget()
        if under is None or not self.host.owns(under):
            return None
        window, modal = under.window(), QApplication.activeModalWidget()
        # Wayland goes on reporting the last place of a pointer that has left.
        if QGuiApplication.platformName() == "wayland" and not popup and not window.underMouse():
            return None
        if isinstance(under, Chip) and self.suggestions.waiting:  # It must not change under the dwell.
            return None
        control, text = control_at(point), self.host.target.widget
        resumes = isinstance(under, KeyButton) and under.key == Command.PAUSE
        no_way_back = modal is not None and not modal.findChild(Board)
        if Command.PAUSE in self._lit and not resumes and not no_way_back:
            return None
        if popup and window.windowType() != popup.windowType():
            # Resting on any control outside a menu closes it, as a click would.
            usable = control and control.widget is not text
            return (
                Control(control.widget, control.area, tr("Close"), popup.close)
                if control and usable
                else None
            )
        if (
            control is None
            or control.widget.property(NOT_BY_DWELL)
            or (modal and not popup and window is not modal)
        ):
            return None
        return self._spot_on(control.widget, point) if control.widget is text else control

    def _spot_on(self, text: QWidget, point: QPoint) -> Control | None:
        """The text is for reading and resting, except just after the Place Caret key."""
        if Command.PLACE_CARET not in self._lit:
            return None
        if self.control and self.control.widget is text and self.control.on_screen().contains(point):
            return self.control
        return Control(
            text, _around(text.mapFromGlobal(point)), tr("Caret"), partial(self._place_caret, text, point)
        )

    def _place_caret(self, text: QWidget, point: QPoint) -> None:
        under = text.childAt(text.mapFromGlobal(point)) or text
        click(under, under.mapFromGlobal(point))
        self._toggle(Command.PLACE_CARET)

    def _toggle(self, key: str) -> None:
        if key in (Command.PAUSE, Command.PLACE_CARET):
            self._lit ^= {key}
            for board in self.host.window.findChildren(Board):
                board.light(key, key in self._lit)


def _around(point: QPoint) -> QRect:
    return QRect(point.x() - _STILL, point.y() - _STILL, 2 * _STILL, 2 * _STILL)
