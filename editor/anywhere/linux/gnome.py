"""The adapter for GNOME on Wayland. It reads through AT-SPI, and leaves the rest to `input_method`."""

import json
import os
import shutil
import subprocess
import threading
from contextlib import suppress
from dataclasses import replace
from typing import IO

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from editor.anywhere.adapter import Gate, Key
from editor.anywhere.linux.accessible import Accessible
from editor.anywhere.linux.desktop import LinuxAdapter, process_name
from editor.anywhere.linux.keysyms import keysym, mask
from editor.anywhere.screens import from_pixels
from editor.anywhere.snapshot import Obstacle, Snapshot
from editor.background.programs import command

_KEYCODES = {
    Qt.Key.Key_Escape: 1,
    Qt.Key.Key_Backspace: 14,
    Qt.Key.Key_Tab: 15,
    Qt.Key.Key_Return: 28,
    Qt.Key.Key_Home: 102,
    Qt.Key.Key_Up: 103,
    Qt.Key.Key_Left: 105,
    Qt.Key.Key_Right: 106,
    Qt.Key.Key_End: 107,
    Qt.Key.Key_Down: 108,
    Qt.Key.Key_Delete: 111,
}
"""The kernel's numbers. GNOME forwards a key by its number, and drops any modifiers."""
_PRIVATE = (Obstacle.PASSWORD, Obstacle.TERMINAL, Obstacle.PASSWORD_MANAGER, Obstacle.TURNED_OFF)
"""There the engine steps aside, so that no key passes through it."""


class GnomeAdapter(LinuxAdapter):
    def __init__(self) -> None:
        super().__init__()
        self._engine: subprocess.Popen[bytes] | None = None
        self._listener: threading.Thread | None = None
        self._keys: dict[tuple[int, int], Key] = {}
        self._caret = QRect()
        self._displaced = False

    def obstacle(self) -> Obstacle | None:
        if not shutil.which("ibus"):
            return Obstacle.UNSUPPORTED_DESKTOP
        # A native window can neither place itself nor refuse the focus, so the bar needs XWayland.
        return None if QGuiApplication.platformName() == "xcb" else Obstacle.OWN_RESTART

    def start(self) -> None:
        program = [*command("foreword"), "--input-method"]
        self._engine = subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self._listener = threading.Thread(target=self._listen, args=(self._engine.stdout,), daemon=True)
        self._listener.start()

    def stop(self) -> None:
        super().stop()
        if self._engine and self._engine.stdin and self._listener:
            self._engine.stdin.close()
            self._listener.join(2)

    def claim_keys(self, keys: frozenset[Key]) -> None:
        claimed = {(keysym(key), mask(key)): key for key in keys}
        self._keys |= claimed  # One that is held has still to come up.
        self._ask("claim", list(claimed))

    def keep_from_focus(self, window: QWidget) -> None:
        window.setWindowFlag(Qt.WindowType.X11BypassWindowManagerHint)

    def snapshot(self, gate: Gate) -> Snapshot:
        if QGuiApplication.applicationState() is Qt.ApplicationState.ApplicationActive:
            return Snapshot(Obstacle.OWN_WINDOW)
        if not self._engine or self._engine.poll() is not None:
            return Snapshot(Obstacle.UNSUPPORTED_DESKTOP)
        self.connect_to_bus()
        snapshot = self.read_focus(Snapshot(), gate, _is_a_program)
        if snapshot.obstacle in (None, *_PRIVATE):
            self._ask("engage", snapshot.obstacle is None)
        if self._displaced:
            return Snapshot(Obstacle.INPUT_METHOD, snapshot.program, snapshot.window)
        return replace(snapshot, multiline=False)  # Shift+Enter cannot be sent.

    def type_text(self, text: str) -> None:
        self._ask("type", text)

    def press(self, key: Key, times: int = 1) -> None:
        if key.code in _KEYCODES and not mask(key):
            self._ask("press", keysym(key), _KEYCODES[key.code], times)

    def step_aside(self) -> None:
        self._ask("engage", False)

    def locate(self, caret: QRect | None, window: Accessible) -> QRect | None:
        return from_pixels(self._caret) if self._caret.height() > 0 else None

    def _ask(self, *request: object) -> None:
        if self._engine and self._engine.stdin:
            with suppress(OSError, ValueError):
                self._engine.stdin.write(json.dumps(request).encode() + b"\n")

    def _listen(self, events: IO[bytes]) -> None:
        for line in events:
            match json.loads(line):
                case ["key", symbol, modifiers, is_down]:
                    self.hot_key.emit(self._keys[symbol, modifiers], is_down)
                case ["caret", x, y, _, height]:
                    self._caret = QRect(x, y, 1, height)
                    self.changed.emit()
                case ["displaced", is_displaced]:
                    self._displaced = is_displaced


def _is_a_program(process: int) -> bool:
    """The shell's own window always calls itself active."""
    return process != os.getpid() and process_name(process) != "gnome-shell"
