"""Tells the repeats of a held key from presses that the writer made."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent

# X11 sends a repeat as a release and a press at the same moment, and Qt often fails to flag the pair.
_SAME_MOMENT_MS = 2
# No key starts to repeat sooner, so a program that types with no pauses is not taken for a held key.
_SHORTEST_HOLD_MS = 100


class KeyRepeats:
    def __init__(self) -> None:
        self._pressed_at: dict[int, int] = {}
        self._released = (0, 0)

    def is_repeat(self, event: QKeyEvent) -> bool:
        """Must be shown releases as well as presses. It goes by their own times, so a delay is harmless."""
        key, now = event.key(), event.timestamp()
        if event.type() == QEvent.Type.KeyRelease:
            self._released = (key, now)
        if event.type() != QEvent.Type.KeyPress:
            return False
        released_key, released_at = self._released
        never_rose = key == released_key and 0 <= now - released_at <= _SAME_MOMENT_MS
        if event.isAutoRepeat() or (never_rose and now - self._pressed_at.get(key, 0) >= _SHORTEST_HOLD_MS):
            return True
        self._pressed_at[key] = now
        return False
