"""Switch scanning: moves the highlight by the clock or by one switch, and chooses with another."""

from functools import reduce
from typing import Any

from PySide6.QtCore import QElapsedTimer, QEvent, QObject, QRect, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget
from shiboken6 import isValid

from editor.assist.access.modes import Access, Mode
from editor.assist.access.options import SCAN_TIME, SCANNING, SELECT_KEY, STEP_KEY, SWITCH_REST
from editor.assist.access.pointing.controls import Control, ancestors
from editor.assist.access.pointing.marker import Marker
from editor.assist.access.pointing.scan import Scan
from editor.assist.access.pointing.scan_order import Rows, scan_rows
from editor.assist.access.settings_page import SwitchButton
from editor.assist.commands import Command
from editor.settings.store import Setting
from editor.widgets.key_repeats import KeyRepeats
from predictor.translation import tr

_LOOK_INTERVAL = 120
_FIRST_STEP = 1.5
"""The first row or item stays longer: the writer has just pressed, and has new chips to read."""
_IDLE_ROUNDS = 3
_KEY_EVENTS = (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress, QEvent.Type.KeyRelease)


class Scanner(Mode):
    switched_by = (SCANNING,)

    def __init__(self, access: Access) -> None:
        super().__init__(access)
        self.resting = False
        self._front: QWidget | None = None
        self._rows: Rows = []
        self._scan = Scan([])
        self._again: Control | None = None
        """A key such as Backspace, which stays highlighted for one step after it is chosen."""
        self._repeats = KeyRepeats()
        self._last_presses: dict[int, QElapsedTimer] = {}
        self._marker = Marker()
        self._pace = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._pace.timeout.connect(self._step_by_clock)
        self._is_first_step = False
        # Menus, notices and layouts come and go with no common signal, so the scan keeps looking.
        self._watch = QTimer(self, interval=_LOOK_INTERVAL)
        self._watch.timeout.connect(self._update_rows)
        self._watch.start()
        self._settle = QTimer(self, singleShot=True, interval=25)
        self._settle.timeout.connect(self._update_rows)
        self.suggestions.offered.connect(self._follow_chips)
        access.asked.connect(self._rest_if_asked)
        self.settings.changed.connect(self._setting_changed)

    def stop(self) -> None:
        for timer in (self._pace, self._watch, self._settle):
            timer.stop()
        self._marker.hide()

    @property
    def highlighted(self) -> list[Control]:
        if self.resting or not self._rows:
            return []
        if self._again:
            return [self._again]
        row, item = self._rows[self._scan.row], self._scan.item
        return row if item is None else [row[item]]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Watches windows, not widgets: a switch gets no further, and on-screen keys never pass here."""
        if event.type() not in _KEY_EVENTS or not isinstance(event, QKeyEvent):
            return False
        if not self.host.front_window():
            return False
        # Switch boxes send either Enter key.
        key = Qt.Key.Key_Return if event.key() == Qt.Key.Key_Enter else event.key()
        select, step = (
            Qt.Key.Key_Return if self.settings[switch] == Qt.Key.Key_Enter else self.settings[switch]
            for switch in (SELECT_KEY, STEP_KEY)
        )
        focus = QApplication.focusWidget()
        if isinstance(focus, SwitchButton) and focus.listening:
            return False
        if key != select and (key != step or self._automatic):
            return False
        event.accept()
        is_repeat = self._repeats.is_repeat(event)
        if event.type() == QEvent.Type.KeyPress and not is_repeat and not self._bounced(key):
            self._press(selects=key == select)
        return True

    @property
    def _automatic(self) -> bool:
        return self.settings[SCANNING] == "automatic"

    def _bounced(self, key: int) -> bool:
        since = self._last_presses.setdefault(key, QElapsedTimer())
        if since.isValid() and since.elapsed() < self.settings[SWITCH_REST]:
            return True
        since.start()
        return False

    def _press(self, *, selects: bool) -> None:
        self.suggestions.settle()  # They must not change once the scan is under way.
        if self.resting:
            self.resting = False
            self._restart()
        elif selects:
            self._select()
        else:
            self._step()

    def _select(self) -> None:
        seen = self.highlighted
        self._update_rows()
        if not seen or self.highlighted != seen:  # The press was meant for something that has gone.
            return
        if self._again is None and self._scan.select() is None:
            self._show_step(_FIRST_STEP)
            return
        seen[0].choose()
        self._restart(again=seen[0] if seen[0].repeats else None, quietly=True)
        self._update_soon()

    def _step_by_clock(self) -> None:
        if self.suggestions.waiting and self._is_first_step:
            self._keep_pace(_FIRST_STEP)
        else:
            self._step()

    def _follow_chips(self) -> None:
        """However long new chips took to come, there is a whole first step in which to read them."""
        if self._is_first_step:
            self._keep_pace(_FIRST_STEP)
        self._update_soon()

    def _step(self) -> None:
        self._update_rows()
        if self._again:
            self._restart()
        elif self._scan.can_step and not self.resting:
            self._scan.step()
            self.resting = self._automatic and self._scan.rounds >= _IDLE_ROUNDS
            self._show_step()

    def _restart(self, again: Control | None = None, *, quietly: bool = False) -> None:
        self._scan, self._again = Scan([len(row) for row in self._rows]), again
        self._show_step(_FIRST_STEP, quietly=quietly)

    def _setting_changed(self, setting: Setting[Any]) -> None:
        if setting is SCANNING:
            self._keep_pace(_FIRST_STEP)

    def _rest_if_asked(self, key: str) -> None:
        if key == Command.PAUSE:
            self.resting = True
            self._draw()

    def _update_soon(self) -> None:
        self._settle.start()

    def _update_rows(self) -> None:
        for window in QGuiApplication.topLevelWindows():
            window.installEventFilter(self)
        front, before = self.host.front_window(), self._front
        self._front = front
        self._rows = scan_rows(front, self.host.target.widget) if front else []
        lengths = [len(row) for row in self._rows]
        if front is not before or (self._again and not isValid(self._again.widget)):
            self._restart()
        elif lengths != self._scan.row_lengths:
            self._restart(self._again, quietly=True)
        else:
            self._draw()

    def _show_step(self, length: float = 1, *, quietly: bool = False) -> None:
        self._keep_pace(length)
        if controls := self.highlighted:
            _scroll_to(controls[0].widget)
            if not quietly:
                self.access.scanned.emit(", ".join(control.name for control in controls[:5]))
        self._draw()

    def _keep_pace(self, length: float) -> None:
        self._pace.stop()
        self._is_first_step = length == _FIRST_STEP
        if self._automatic and not self.resting:
            step = self.settings[SCAN_TIME]
            # A first step follows a press, and must outlast the time in which another is ignored.
            ignoring = self.settings[SWITCH_REST] if self._is_first_step else 0
            self._pace.start(max(round(length * step), ignoring + step))

    def _draw(self) -> None:
        if self._front is None or not self._rows:
            self._marker.hide()
            return
        controls = self.highlighted or self._rows[0]
        caption = tr("Paused. Press your switch.") if self.resting else controls[0].caption
        area = reduce(QRect.united, (control.on_screen() for control in controls))
        self._marker.show(self._front, area, caption=caption)


def _scroll_to(widget: QWidget) -> None:
    for parent in ancestors(widget):
        if isinstance(parent, QScrollArea):
            parent.ensureWidgetVisible(widget)
