"""Claims single keys on X11. No other key is ever seen, and nothing waits for this process."""

import os
import select
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import byref, c_ulong

from editor.anywhere.adapter import Key
from editor.anywhere.linux.keysyms import MODIFIERS, keysym, mask
from editor.anywhere.linux.xlib import KEY_PRESS, KEY_RELEASE, Display, KeyEvent

_LOCKS = (0, 2, 16, 18)
"""A grab names exact modifiers, so there is one for each state of Caps Lock and Num Lock."""
_ASYNCHRONOUS = 1
_RELEASE_POLL_SECONDS = 0.008


class HotKeys:
    """Owns the display, which other threads borrow through `display`."""

    def __init__(self, display: Display, report: Callable[[Key, bool], object]) -> None:
        self._display, self._report = display, report
        self._lock = threading.Lock()
        self._wanted: dict[tuple[int, int], Key] = {}
        self._grabbed: dict[tuple[int, int], Key] = {}
        self._held: dict[int, Key] = {}
        self._closed = False
        self._wake = os.eventfd(0)
        display.call("XkbSetDetectableAutoRepeat", True, None)
        self._socket = display.call("XConnectionNumber")
        self._thread = threading.Thread(target=self._run, name="hot keys", daemon=True)
        self._thread.start()

    @contextmanager
    def display(self) -> Iterator[Display]:
        with self._lock:
            self._handle_events()
            yield self._display
            self._handle_events()  # A reply may have brought events in with it.
            if self._held:
                os.eventfd_write(self._wake, 1)

    @property
    def keycodes(self) -> set[int]:
        return {code for code, _ in self._grabbed}

    def claim(self, keys: frozenset[Key]) -> None:
        with self.display() as display:
            codes = {key: display.call("XKeysymToKeycode", c_ulong(keysym(key))) & 0xFF for key in keys}
            self._wanted = {(code, mask(key)): key for key, code in codes.items() if code and keysym(key)}
            self._grab()

    def close(self) -> None:
        self._closed = True
        os.eventfd_write(self._wake, 1)
        self._thread.join()
        os.close(self._wake)
        self._display.call("XCloseDisplay")

    def _grab(self) -> None:
        """A key that is held stays ours until it is let go, or its repeats would reach the program."""
        call, root = self._display.call, self._display.root
        keys = self._wanted | {place: key for place, key in self._grabbed.items() if place[0] in self._held}
        for lock in _LOCKS:
            for code, modifiers in self._grabbed.keys() - keys.keys():
                call("XUngrabKey", code, modifiers | lock, root)
            for code, modifiers in keys.keys() - self._grabbed.keys():
                call("XGrabKey", code, modifiers | lock, root, False, _ASYNCHRONOUS, _ASYNCHRONOUS)
        self._grabbed = keys
        call("XSync", False)

    def _run(self) -> None:
        while not self._closed:
            timeout = _RELEASE_POLL_SECONDS if self._held else None
            if self._wake in select.select([self._socket, self._wake], [], [], timeout)[0]:
                os.eventfd_read(self._wake)
            with self._lock:
                self._handle_events()
                for code in self._held.keys() - self._display.keys_down() if self._held else ():
                    self._release(code)
                self._handle_events()

    def _handle_events(self) -> None:
        event = KeyEvent()
        while self._display.call("XPending"):
            self._display.call("XNextEvent", byref(event))
            if event.type == KEY_PRESS:
                self._press(event.keycode, event.state & MODIFIERS)
            elif event.type == KEY_RELEASE and event.keycode in self._held:
                self._release(event.keycode)

    def _press(self, code: int, modifiers: int) -> None:
        # While a claimed key is down, the server would send us every other key too.
        self._display.call("XUngrabKeyboard", c_ulong())
        key = self._grabbed.get((code, modifiers))
        if key and code not in self._held:
            self._held[code] = key
            self._report(key, True)
        elif not key and code not in self._held:  # It slipped in before that, so it is passed on.
            for is_down in (True, False, True, False)[0 if code in self._display.keys_down() else 2 :]:
                self._display.call("XTestFakeKeyEvent", code, is_down, c_ulong())

    def _release(self, code: int) -> None:
        self._report(self._held.pop(code), False)
        self._grab()
