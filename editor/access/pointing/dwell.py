"""Chooses what the pointer rests on."""

from functools import partial

from PySide6.QtCore import QElapsedTimer, QPoint, QRect, QTimer
from PySide6.QtGui import QCursor, QGuiApplication
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from editor.access.keyboard.board import Board
from editor.access.keyboard.key import Key
from editor.access.modes import Access, Mode
from editor.access.options import DWELL_TIME, NOT_BY_DWELL
from editor.access.pointing.marker import Marker
from editor.access.pointing.targets import Target, click, target_at
from editor.page.page import Page

TICK = 25
_STRAY = 150
"""Milliseconds for which a tremor or a glance may leave a target without counting as leaving it."""
_STILL = 20
"""Pixels that the pointer may wander and still be at one spot."""


class Dwell(Mode):
    def __init__(self, access: Access) -> None:
        super().__init__(access)
        self.target: Target | None = None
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
        return self._held / self.settings[DWELL_TIME] if self.target else 0

    def advance(self, point: QPoint, milliseconds: int) -> None:
        """Takes it that the pointer has been at `point` for this long."""
        if not self._spent.isNull():
            self._away = 0 if self._spent.contains(point) else self._away + milliseconds
            if self._away > _STRAY:
                self._spent = QRect()
            return
        if self.target and not (isValid(self.target.widget) and self.target.widget.isVisible()):
            self.target = None
        found = self._target_at(point)
        if found == self.target:
            self._held, self._away = self._held + milliseconds, 0
        else:
            self._away += milliseconds
            if self.target is None or self._away > _STRAY:
                self.target, self._held, self._away = found, 0, 0
        if self.target is None:
            self._marker.hide()
        elif self.progress < 1 or self._away:
            self._marker.show(self.target.widget.window(), self.target.on_screen(), progress=self.progress)
        else:
            self.target.choose()
            self._spend(self.target.on_screen())

    def _tick(self) -> None:
        # A stall is not time for which the writer saw the progress.
        elapsed, point = min(self._clock.restart(), 4 * TICK), QCursor.pos()
        if QGuiApplication.mouseButtons():  # A real click must not be followed by a second.
            self._spend(
                self.target.on_screen() if self.target and isValid(self.target.widget) else _around(point)
            )
        else:
            self.advance(point, elapsed)

    def _spend(self, area: QRect) -> None:
        self._spent, self.target, self._away = area, None, 0
        self._marker.hide()

    def _target_at(self, point: QPoint) -> Target | None:
        under, popup = QApplication.widgetAt(point), QApplication.activePopupWidget()
        if under is None:
            return None
        window, modal = under.window(), QApplication.activeModalWidget()
        # Wayland goes on reporting the last place of a pointer that has left.
        if QGuiApplication.platformName() == "wayland" and not popup and not window.underMouse():
            return None
        target = target_at(point)
        resumes = isinstance(under, Key) and under.key == "Pause"
        no_way_back = modal is not None and not modal.findChild(Board)
        if "Pause" in self._lit and not resumes and not no_way_back:
            return None
        if popup and window.windowType() != popup.windowType():
            # Resting on any control outside a menu closes it, as a click would.
            usable = target and not isinstance(target.widget, Page)
            return Target(target.widget, target.area, "Close", popup.close) if target and usable else None
        if (
            target is None
            or target.widget.property(NOT_BY_DWELL)
            or (modal and not popup and window is not modal)
        ):
            return None
        return self._spot_on(target.widget, point) if isinstance(target.widget, Page) else target

    def _spot_on(self, page: Page, point: QPoint) -> Target | None:
        """The page is for reading and resting, except just after the Place Caret key."""
        if "Place Caret" not in self._lit:
            return None
        if self.target and self.target.widget is page and self.target.on_screen().contains(point):
            return self.target
        return Target(
            page, _around(page.mapFromGlobal(point)), "Caret", partial(self._place_caret, page, point)
        )

    def _place_caret(self, page: Page, point: QPoint) -> None:
        click(page.viewport(), page.viewport().mapFromGlobal(point))
        self._toggle("Place Caret")

    def _toggle(self, key: str) -> None:
        if key in ("Pause", "Place Caret"):
            self._lit ^= {key}
            for board in self.window.findChildren(Board):
                board.light(key, key in self._lit)


def _around(point: QPoint) -> QRect:
    return QRect(point.x() - _STILL, point.y() - _STILL, 2 * _STILL, 2 * _STILL)
