"""A thread with a message loop, to which Windows reports hot keys and changes of focus or caret."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes.wintypes import MSG
from queue import SimpleQueue

from editor.anywhere.adapter import Key
from editor.anywhere.windows.api import WINEVENTPROC, user32
from editor.anywhere.windows.keyboard import is_down
from editor.anywhere.windows.keys import modifier_flags, virtual_key

_WM_QUIT, _WM_HOTKEY, _WM_APP = 0x12, 0x312, 0x8000
_PM_REMOVE, _QS_ALLINPUT, _INFINITE = 0x1, 0x4FF, 0xFFFFFFFF
_MOD_NOREPEAT, _WINEVENT_SKIPOWNPROCESS, _OBJID_CARET = 0x4000, 0x2, -8
_FOREGROUND, _FOCUS, _LOCATION_CHANGE, _TEXT_SELECTION_CHANGED = 0x3, 0x8005, 0x800B, 0x8014
_RELEASE_POLL_MS = 10
_PATIENCE_SECONDS = 1


class Listener(threading.Thread):
    """It sets no keyboard hook: it hears only of the keys that it has claimed, and events carry no text."""

    def __init__(self, changed: Callable[[], None], hot_key: Callable[[Key, bool], None]) -> None:
        super().__init__(name="Windows events", daemon=True)
        self._changed, self._hot_key = changed, hot_key
        self._claimed: frozenset[Key] = frozenset()
        self._lent: Key | None = None
        self._registered: dict[int, Key] = {}
        self._held: set[Key] = set()
        self._waiting: SimpleQueue[threading.Event] = SimpleQueue()
        self._ready = threading.Event()

    def claim(self, keys: frozenset[Key]) -> None:
        if keys != self._claimed:
            self._claimed = keys
            self._apply()

    @contextmanager
    def lending(self, key: Key) -> Iterator[None]:
        """Meanwhile the key is no hot key, so that Foreword can press it in the other program."""
        self._lent = key
        self._apply()
        try:
            yield
        finally:
            self._lent = None
            self._apply()

    def stop(self) -> None:
        if self._post(_WM_QUIT):
            self.join(_PATIENCE_SECONDS)

    def run(self) -> None:
        callback, message = WINEVENTPROC(self._on_event), MSG()
        hooks = [
            # Our own windows count only when they come to the front.
            user32.SetWinEventHook(e, e, None, callback, 0, 0, _WINEVENT_SKIPOWNPROCESS * (e != _FOREGROUND))
            for e in (_FOREGROUND, _FOCUS, _LOCATION_CHANGE, _TEXT_SELECTION_CHANGED)
        ]
        user32.PeekMessageW(message, None, 0, 0, 0)  # A thread has no queue until it first looks.
        self._ready.set()
        while message.message != _WM_QUIT:
            if user32.PeekMessageW(message, None, 0, 0, _PM_REMOVE):
                self._on_message(message)
            else:
                wait_ms = _RELEASE_POLL_MS if self._held else _INFINITE
                user32.MsgWaitForMultipleObjects(0, None, False, wait_ms, _QS_ALLINPUT)
            self._notice_releases()
        self._register(set())
        for hook in hooks:
            user32.UnhookWinEvent(hook)

    def _post(self, message: int) -> bool:
        is_running = self.is_alive() and self._ready.wait(_PATIENCE_SECONDS)
        return is_running and bool(user32.PostThreadMessageW(self.native_id, message, 0, 0))

    def _apply(self) -> None:
        """A hot key belongs to the thread that registered it."""
        self._waiting.put(done := threading.Event())
        if self._post(_WM_APP):
            done.wait(_PATIENCE_SECONDS)

    def _on_event(self, _hook: int, event: int, _window: int, object_id: int, *_: int) -> None:
        if event != _LOCATION_CHANGE or object_id == _OBJID_CARET:
            self._changed()

    def _on_message(self, message: MSG) -> None:
        if message.message == _WM_APP:
            waiting = [self._waiting.get() for _ in range(self._waiting.qsize())]
            self._update()
            for done in waiting:
                done.set()
        elif message.message == _WM_HOTKEY:
            key = self._registered.get(message.wParam)
            if key and key not in self._held:
                self._held.add(key)
                self._hot_key(key, True)

    def _notice_releases(self) -> None:
        """Windows reports only the press."""
        for key in [key for key in self._held if not is_down(virtual_key(key) or 0)]:
            self._held.remove(key)
            self._update()
            self._hot_key(key, False)

    def _update(self) -> None:
        """A key stays ours while it is held, or its repeats would reach the program."""
        self._register({key for key in self._claimed | self._held if key != self._lent})

    def _register(self, keys: set[Key]) -> None:
        wanted = {modifier_flags(key) << 8 | code: key for key in keys if (code := virtual_key(key))}
        for number in self._registered.keys() - wanted.keys():
            user32.UnregisterHotKey(None, number)
            del self._registered[number]
        for number in wanted.keys() - self._registered.keys():
            # It fails if another program has the key. The chip can still be clicked.
            if user32.RegisterHotKey(None, number, number >> 8 | _MOD_NOREPEAT, number & 0xFF):
                self._registered[number] = wanted[number]
