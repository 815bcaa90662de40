"""Types through XTEST, whatever the layout, the locks and the keys that are held."""

import ctypes
import time
from collections.abc import Collection, Sequence
from ctypes import byref, c_uint, c_ulong, c_void_p
from typing import NamedTuple

from editor.anywhere.linux.keysyms import SHIFT
from editor.anywhere.linux.xlib import Display, KeyboardState

Stroke = tuple[int, int]
"""A keysym, and a mask of modifiers."""
_Layout = dict[int, tuple[int, int]]
"""Each keycode's keysyms, without and with Shift."""
_GROUPS = range(4)
_CORE_KEYBOARD = 0x100
_XTEST_KEYBOARD = 5
"""The server's fixed number for it. Its layout can differ from the real keyboard's."""
_TYPES_AND_SYMBOLS = 0b11
_ALL_MODIFIERS = 0xFF
_GROUP_SHIFT = 13
_KEYCODES = range(9, 256)
_UNICODE = 0x01000000
_MODIFIER_KEYSYMS = {*range(0xFFE1, 0xFFE5), *range(0xFFE7, 0xFFEF), 0xFE03}
_REUSE_SECONDS = 0.15
"""A program looks up a key when it gets to it, so a borrowed key must keep its meaning for a while."""
_MAPPING_SECONDS = 0.08
"""Chromium drops a key that comes straight after its meaning has changed."""


class _Press(NamedTuple):
    code: int
    modifiers: int
    group: int


class XTest:
    """What all of the writer's layouts lack is put on a spare keycode, which is given back at `close`."""

    def __init__(self, display: Display) -> None:
        self._display = display
        self._borrowed: dict[int, float] = {}
        """Each keycode, and when it was last used."""
        self._keysym_of = ctypes.CDLL("libxkbcommon.so.0").xkb_utf32_to_keysym

    def strokes(self, text: str) -> list[Stroke]:
        return [(self._keysym_of(ord(character)), 0) for character in text]

    def send(self, strokes: Sequence[Stroke], avoided: Collection[int], focus: int) -> None:
        """Each batch leaves in one write, so that no key or lock stays set if this process dies.

        Nothing is sent unless `focus` is still the focused window, and no other can take the focus meanwhile.
        """
        while strokes:
            state = KeyboardState()
            self._display.call("XkbGetState", _CORE_KEYBOARD, byref(state))
            layouts = self._layouts(state.group)
            batch = self._presses(strokes, layouts, state.group, avoided)
            held = self._display.keys_down()
            with self._display.alone():
                if not batch or self._display.input_focus() != focus:
                    return
                self._send_batch(batch, held, layouts[state.group], state)
            strokes = strokes[len(batch) :]

    def close(self) -> None:
        for code in self._borrowed:
            self._map(code, 0)

    def _layouts(self, current: int) -> dict[int, _Layout]:
        """By group, with the current one last."""
        x11, symbol, unused = self._display.x11, c_ulong(), byref(c_uint())
        keymap = c_void_p(self._display.call("XkbGetMap", _TYPES_AND_SYMBOLS, _XTEST_KEYBOARD))
        if not keymap:
            return {current: {}}

        def look_up(code: int, group: int, modifiers: int) -> int:
            x11.XkbTranslateKeyCode(keymap, code, modifiers | group << _GROUP_SHIFT, unused, byref(symbol))
            return symbol.value

        layouts = {
            group: {code: (look_up(code, group, 0), look_up(code, group, SHIFT)) for code in _KEYCODES}
            for group in sorted(_GROUPS, key=lambda group: (group == current, -group))
        }
        x11.XkbFreeKeyboard(keymap, 0, True)
        return layouts

    def _presses(
        self, strokes: Sequence[Stroke], layouts: dict[int, _Layout], current: int, avoided: Collection[int]
    ) -> list[_Press]:
        """For as many strokes as the spare keycodes allow."""
        places = {
            symbols[level]: _Press(code, level * SHIFT, group)
            for group, layout in layouts.items()
            for level in (1, 0)
            for code, symbols in reversed(layout.items())
            if code not in avoided
        }
        spare = [
            code
            for code, symbols in layouts[current].items()
            if code in self._borrowed or _is_spare(*symbols)
        ]
        spare.sort(key=lambda code: self._borrowed.get(code, 0))
        batch, has_mapped = [], False
        for symbol, modifiers in strokes:
            if symbol not in places:
                if not spare:
                    break
                time.sleep(max(0, self._borrowed.get(spare[0], 0) + _REUSE_SECONDS - time.monotonic()))
                places = {other: place for other, place in places.items() if place.code != spare[0]}
                places[symbol], has_mapped = _Press(spare[0], 0, current), True
                self._map(spare[0], symbol)
            press = places[symbol]
            if press.code in spare:
                spare.remove(press.code)
                self._borrowed[press.code] = time.monotonic()
            batch.append(press._replace(modifiers=press.modifiers | modifiers))
        if has_mapped:
            self._display.call("XSync", False)
            time.sleep(_MAPPING_SECONDS)
        return batch

    def _map(self, code: int, symbol: int) -> None:
        self._display.call("XChangeKeyboardMapping", code, 2, (c_ulong * 2)(symbol, symbol), 1)

    def _send_batch(self, batch: list[_Press], held: set[int], layout: _Layout, state: KeyboardState) -> None:
        """Modifiers are locked, not pressed, since presses would upset Sticky Keys."""
        call, used = self._display.call, {press.code for press in batch}
        # A held key is not pressed again afterwards: if the writer had let go by then, it would stick.
        for code in held:
            if code in used or layout.get(code, (0, 0))[0] in _MODIFIER_KEYSYMS:
                self._tap(code)
        call("XkbLatchModifiers", _CORE_KEYBOARD, _ALL_MODIFIERS, 0)
        for code, modifiers, group in batch:
            call("XkbLockGroup", _CORE_KEYBOARD, group)
            call("XkbLockModifiers", _CORE_KEYBOARD, _ALL_MODIFIERS, modifiers)
            self._tap(code)
        call("XkbLockModifiers", _CORE_KEYBOARD, _ALL_MODIFIERS, state.locked_mods)
        call("XkbLockGroup", _CORE_KEYBOARD, state.locked_group)

    def _tap(self, code: int) -> None:
        for is_down in (True, False):
            self._display.call("XTestFakeKeyEvent", code, is_down, c_ulong())


def _is_spare(plain: int, shifted: int) -> bool:
    """Empty, or left borrowed by a run that was killed: no layout has one letter on both levels."""
    is_letter = 0xC0 <= plain < 0x1000 or _UNICODE <= plain < 2 * _UNICODE
    return plain == shifted and (not plain or is_letter)
