"""Keys and clicks that come through the system, as a person's do."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

_MS_BETWEEN_KEYS = 40


class X11Hands:
    def focus(self, middle: tuple[int, int]) -> None:
        """There is no window manager to do it."""
        self._do("search", "--onlyvisible", "--class", "Foreword", "windowfocus")

    def type(self, text: str) -> None:
        self._do("type", "--delay", _MS_BETWEEN_KEYS, text)

    def shortcut(self, key: str) -> None:
        self.press(f"ctrl+{key}")

    def press(self, *keys: str) -> None:
        self._do("key", "--delay", _MS_BETWEEN_KEYS, *keys)

    def click(self, x: int, y: int) -> None:
        self._do("mousemove", x, y, "click", 1)

    def _do(self, *arguments: object) -> None:
        subprocess.run(["xdotool", *map(str, arguments)], stdout=subprocess.DEVNULL, check=True, timeout=60)


class DesktopHands:
    """For Windows and macOS, where they take over the real keyboard and pointer."""

    def __init__(self) -> None:
        from pynput import keyboard, mouse

        self._keys, self._pointer, self._button = keyboard.Controller(), mouse.Controller(), mouse.Button.left
        self._named = keyboard.Key
        self._command = keyboard.Key.cmd if sys.platform == "darwin" else keyboard.Key.ctrl

    def focus(self, middle: tuple[int, int]) -> None:
        """A program that was started from the background may not come forward by itself."""
        self.click(*middle)

    def type(self, text: str) -> None:
        for character in text:
            self._keys.type(character)
            time.sleep(_MS_BETWEEN_KEYS / 1000)

    def shortcut(self, key: str) -> None:
        with self._keys.pressed(self._command):
            self.type(key)

    def press(self, *keys: str) -> None:
        for key in keys:
            self._keys.tap(self._named[key.lower()])

    def click(self, x: int, y: int) -> None:
        self._pointer.position = (x, y)
        time.sleep(_MS_BETWEEN_KEYS / 1000)
        self._pointer.click(self._button)


@contextmanager
def hands() -> Iterator[X11Hands | DesktopHands]:
    """On Linux, programs that start meanwhile get a screen of their own, whose keyboard has dead keys."""
    if sys.platform != "linux":
        yield DesktopHands()
        return
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1100x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        earlier = os.environ.get("DISPLAY", "")
        try:
            assert screen.stdout
            os.environ["DISPLAY"] = f":{screen.stdout.readline().strip()}"
            subprocess.run(["setxkbmap", "de"], check=True)
            yield X11Hands()
        finally:
            os.environ["DISPLAY"] = earlier
            screen.terminate()
