"""The adapter for X11."""

import os
from collections.abc import Hashable
from dataclasses import replace

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QWidget

from editor.anywhere.adapter import Gate, Key
from editor.anywhere.linux.accessible import Accessible
from editor.anywhere.linux.desktop import LinuxAdapter, process_name
from editor.anywhere.linux.hot_keys import HotKeys
from editor.anywhere.linux.keysyms import keysym, mask
from editor.anywhere.linux.xlib import Display, Window
from editor.anywhere.linux.xtest import Stroke, XTest
from editor.anywhere.screens import from_pixels
from editor.anywhere.snapshot import Obstacle, Snapshot

_SANDBOX_PROXY = "xdg-dbus-proxy"
"""Speaks on the bus for a Flatpak program, whose own process number means nothing outside it."""


class X11Adapter(LinuxAdapter):
    def __init__(self) -> None:
        """Raises OSError if the server or a library is missing."""
        super().__init__()
        display = Display()
        self._xtest = XTest(display)
        self._keys = HotKeys(display, self.hot_key.emit)
        self._window = Window()
        """That of the last snapshot. Nothing is typed into any other."""

    def obstacle(self) -> Obstacle | None:
        return None

    def stop(self) -> None:
        super().stop()
        with self._keys.display():
            self._xtest.close()
        self._keys.close()

    def claim_keys(self, keys: frozenset[Key]) -> None:
        self._keys.claim(keys)

    def keep_from_focus(self, window: QWidget) -> None:
        window.setWindowFlag(Qt.WindowType.X11BypassWindowManagerHint)

    def snapshot(self, gate: Gate) -> Snapshot:
        self.connect_to_bus()
        window = self._window = self._focused_window()
        if window.process == os.getpid():
            return Snapshot(Obstacle.OWN_WINDOW)
        about = Snapshot(program=window.name.lower(), window=window.id)
        if obstacle := gate(about.program) if window.id else Obstacle.NO_FIELD:
            return replace(about, obstacle=obstacle)
        snapshot = self.read_focus(about, gate, self._is_in_front)
        return snapshot if self._focused_window().id == window.id else Snapshot(Obstacle.NO_FIELD)

    def type_text(self, text: str) -> None:
        self._send(self._xtest.strokes(text))

    def press(self, key: Key, times: int = 1) -> None:
        if keysym(key):
            self._send([(keysym(key), mask(key))] * times)

    def activate(self, window: Hashable) -> None:
        if isinstance(window, int):
            with self._keys.display() as display:
                display.activate(window)

    def locate(self, caret: QRect | None, window: Accessible) -> QRect | None:
        """Some programs count from their window's corner, or in scaled units. Their window shows which."""
        real, told = self._window.area, QRect(*window.call("Component.GetExtents", "u", 0))
        if not caret or not real or told.isEmpty():
            return None
        scale = max(1, int(4 * real.width() / told.width() + 0.2) / 4)
        caret = QRect(caret.topLeft() * scale, caret.size() * scale)
        if told.topLeft().isNull():
            caret.translate(real.center() - told.center() * scale)
        return from_pixels(caret) if real.intersects(caret) else None

    def _focused_window(self) -> Window:
        with self._keys.display() as display:
            return display.focused_window()

    def _is_in_front(self, process: int) -> bool:
        return self._window.process in (0, process) or process_name(process) == _SANDBOX_PROXY

    def _send(self, strokes: list[Stroke]) -> None:
        with self._keys.display() as display:
            focus = display.input_focus()
            if display.focused_window().id == self._window.id:
                self._xtest.send(strokes, self._keys.keycodes, focus)
