"""The adapter for Windows 10 and 11."""

from collections.abc import Hashable

from PySide6.QtWidgets import QWidget

from editor.anywhere.adapter import Adapter, Gate, Key
from editor.anywhere.snapshot import Obstacle, Snapshot
from editor.anywhere.windows import keyboard, login
from editor.anywhere.windows.api import user32
from editor.anywhere.windows.fields import FieldReader
from editor.anywhere.windows.focus import Focus, current_focus
from editor.anywhere.windows.listener import Listener

_GWL_EXSTYLE, _WS_EX_NOACTIVATE, _SW_RESTORE = -20, 0x08000000, 9


class WindowsAdapter(Adapter):
    poll_ms = 150  # Not every program reports its caret, and Delete does not move it.

    def __init__(self) -> None:
        super().__init__()
        self._reader = FieldReader()
        self._seen = Focus(0, 0, None)
        """The focus at the last snapshot. Keys go there or nowhere."""
        self._listener = Listener(self.changed.emit, self.hot_key.emit)

    def obstacle(self) -> Obstacle | None:
        return None

    def start(self) -> None:
        self._listener.start()

    def stop(self) -> None:
        self._listener.stop()

    def claim_keys(self, keys: frozenset[Key]) -> None:
        self._listener.claim(keys)

    def keep_from_focus(self, window: QWidget) -> None:
        handle = window.winId()
        style = user32.GetWindowLongW(handle, _GWL_EXSTYLE)
        user32.SetWindowLongW(handle, _GWL_EXSTYLE, style | _WS_EX_NOACTIVATE)

    def starts_at_login(self) -> bool:
        return login.starts_at_login()

    def set_start_at_login(self, command: list[str] | None) -> None:
        login.set_start_at_login(command)

    def snapshot(self, gate: Gate) -> Snapshot:
        self._seen = current_focus()
        return self._reader.snapshot(self._seen, gate)

    def type_text(self, text: str) -> None:
        keyboard.type_text(self._seen, text)

    def press(self, key: Key, times: int = 1) -> None:
        with self._listener.lending(key):
            keyboard.press(self._seen, key, times)

    def activate(self, window: Hashable) -> None:
        if user32.IsIconic(window):
            user32.ShowWindowAsync(window, _SW_RESTORE)
        user32.SetForegroundWindow(window)
