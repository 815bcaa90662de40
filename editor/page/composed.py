"""Keeps a letter that is made with a dead key, such as `é`, in its place among the other keys.

On X11, Qt queues plain keys but delivers a composed letter at once. So when several keys have piled up,
`café` would come out as `écaf`. The dead key's release is queued like any other, and marks the place.
"""

import os
from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QGuiApplication, QInputMethodEvent, QKeyEvent

from editor.background.waiting import when_free

DEAD_KEYS = range(Qt.Key.Key_Dead_Grave, Qt.Key.Key_Dead_Longsolidusoverlay + 1)


class ComposedLetters(QObject):
    def __init__(self, page: QObject, write: Callable[[QInputMethodEvent], object]) -> None:
        super().__init__(page)
        # An input method such as IBus keeps its own order.
        method = os.environ.get("QT_IM_MODULES") or os.environ.get("QT_IM_MODULE") or "compose"
        self._may_overtake = QGuiApplication.platformName() == "xcb" and method == "compose"
        self._write = write
        self._held: deque[str] = deque()
        self._is_due = False
        """Whether a dead key's release has come, and its letter has not."""

    def hold(self, event: QInputMethodEvent) -> bool:
        """Whether the letter has come early. If so, it is written in its turn."""
        is_due, self._is_due, text = self._is_due, False, event.commitString()
        if is_due or not (self._may_overtake and text) or event.replacementLength():
            return False
        self._held.append(text)
        when_free(self, self._write_all)
        return True

    def note_press(self) -> None:
        self._is_due = False

    def note_release(self, event: QKeyEvent) -> None:
        if event.key() in DEAD_KEYS or event.key() == Qt.Key.Key_Multi_key:
            self._is_due = not self._held
            if self._held:
                self._write_next()

    def _write_all(self) -> None:
        """By now no key is queued."""
        while self._held:
            self._write_next()

    def _write_next(self) -> None:
        event = QInputMethodEvent()
        event.setCommitString(self._held.popleft())
        self._write(event)
