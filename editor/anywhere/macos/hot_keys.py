"""Hot keys, which need no event tap: macOS reports only the keys that are registered."""

import ctypes
from collections.abc import Callable

from editor.anywhere.adapter import Key
from editor.anywhere.macos.carbon import EventHandler, EventHotKeyID, EventTypeSpec, carbon
from editor.anywhere.macos.keys import carbon_flags, key_code

_SIGNATURE, _KEYBOARD, _DIRECT_OBJECT, _HOT_KEY_ID = map(int.from_bytes, (b"FWRD", b"keyb", b"----", b"hkid"))
_PRESSED, _RELEASED = 5, 6
_NOT_HANDLED = -9874


class HotKeys:
    """For the UI thread."""

    def __init__(self, hot_key: Callable[[Key, bool], None]) -> None:
        self._hot_key = hot_key
        self._claimed: frozenset[Key] = frozenset()
        self._held: set[Key] = set()
        self._registered: dict[Key, ctypes.c_void_p] = {}
        self._by_number: dict[int, Key] = {}
        self._callback, self._handler = EventHandler(self._on_event), ctypes.c_void_p()
        kinds = (EventTypeSpec * 2)(EventTypeSpec(_KEYBOARD, _PRESSED), EventTypeSpec(_KEYBOARD, _RELEASED))
        target = carbon.GetEventDispatcherTarget()
        carbon.InstallEventHandler(target, self._callback, len(kinds), kinds, None, self._handler)

    def claim(self, keys: frozenset[Key]) -> None:
        """A key stays ours while it is held, or its release would be lost."""
        self._claimed, wanted = keys, keys | self._held
        for key in self._registered.keys() - wanted:
            carbon.UnregisterEventHotKey(self._registered.pop(key))
        for key in wanted - self._registered.keys():
            self._register(key)

    def close(self) -> None:
        self._held.clear()
        self.claim(frozenset())
        carbon.RemoveEventHandler(self._handler)

    def _register(self, key: Key) -> None:
        if (code := key_code(key)) is None:
            return
        flags, reference = carbon_flags(key), ctypes.c_void_p()
        name, target = EventHotKeyID(_SIGNATURE, flags | code), carbon.GetEventDispatcherTarget()
        if not carbon.RegisterEventHotKey(code, flags, name, target, 0, reference):
            self._registered[key], self._by_number[name.id] = reference, key

    def _on_event(self, _call: int, event: int, _data: int) -> int:
        name = EventHotKeyID()
        size, into = ctypes.sizeof(name), ctypes.addressof(name)
        carbon.GetEventParameter(event, _DIRECT_OBJECT, _HOT_KEY_ID, None, size, None, into)
        if name.signature != _SIGNATURE:
            return _NOT_HANDLED
        key = self._by_number[name.id]
        if carbon.GetEventKind(event) == _PRESSED:
            self._held.add(key)
            self._hot_key(key, True)
        else:
            self._held.discard(key)
            self.claim(self._claimed)
            self._hot_key(key, False)
        return 0
