"""Lets someone who can neither click nor type turn on their own way of writing."""

from typing import Any

from PySide6.QtCore import QElapsedTimer, QEvent, QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QCursor, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from editor.assist.access.options import DWELL, SCANNING, SELECT_KEY
from editor.assist.access.pointing.marker import Marker
from editor.assist.access.presets import PRESETS, apply_preset
from editor.assist.host import Host
from editor.settings.store import Setting
from editor.widgets.key_repeats import KeyRepeats
from editor.widgets.typed_text import typed_text
from predictor.editing.edits import Edit

REST_MS = 3000
PRESSES = 5
LEAST_GAP_MS = 300
"""Between presses of a switch. A typist who indents a line is quicker."""
_TICK_MS = 50
_SWITCH_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)


class RestToClick(QObject):
    """Clicks the button for dwell when the pointer has moved onto it, and rested there."""

    def __init__(self, button: QAbstractButton, host: Host) -> None:
        super().__init__(button)
        self._button, self._settings = button, host.settings
        self._opened_at = QCursor.pos()
        self._marker, self._rested = Marker(), 0
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._tick)
        button.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Enter and QCursor.pos() != self._opened_at:
            self._timer.start()
        elif event.type() in (QEvent.Type.Leave, QEvent.Type.Hide, QEvent.Type.MouseButtonPress):
            self._stop()
        return False

    def _tick(self) -> None:
        self._rested += _TICK_MS
        if self._settings[DWELL]:
            self._stop()
        elif self._rested >= REST_MS:
            self._stop()
            self._button.click()
        else:
            area = QRect(self._button.mapToGlobal(QPoint()), self._button.size())
            self._marker.show(self._button.window(), area, progress=self._rested / REST_MS)

    def _stop(self) -> None:
        self._timer.stop()
        self._marker.hide()
        self._rested = 0


class PressToScan(QObject):
    """Starts scanning after slow presses of one switch on an empty page.

    A slow typist may do the same with the space bar, so a letter from a real keyboard takes it all back.
    """

    def __init__(self, panel: QWidget, host: Host) -> None:
        super().__init__(panel)
        self._host, self._settings = host, host.settings
        self._repeats, self._since = KeyRepeats(), QElapsedTimer()
        self._key = self._presses = 0
        self._before: dict[Setting[Any], Any] = {}
        self._typed = ""
        host.window.windowHandle().installEventFilter(self)  # On-screen keys never pass here.

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or self._repeats.is_repeat(event):
            return False
        if event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in _SWITCH_KEYS:
            return self._count(event.key())
        self._presses = 0
        if self._before and typed_text(event).strip():
            self._take_back()
        return False

    def _count(self, key: int) -> bool:
        target = self._host.target
        goes_on = key == self._key and self._since.elapsed() >= LEAST_GAP_MS
        self._key, self._presses = key, self._presses + 1 if goes_on else 1
        self._since.start()
        if self._presses < PRESSES or self._settings[SCANNING] != "off" or target.name:
            return False
        written = target.caret().before
        if written.strip() or len(written) != target.size or not target.has_focus():
            return False
        self._typed = written + (" " if key == Qt.Key.Key_Space else "\n")
        self._before = {setting: self._settings[setting] for setting in (*PRESETS["one_switch"], SELECT_KEY)}
        target.apply(Edit(remove_before=len(written)))
        self._settings[SELECT_KEY] = int(key)
        apply_preset(self._settings, "one_switch")
        return True

    def _take_back(self) -> None:
        before, self._before = self._before, {}
        if self._host.target.size:  # They have written by scanning, so it was meant.
            return
        for setting, value in before.items():
            self._settings[setting] = value
        self._host.target.apply(Edit(self._typed))
