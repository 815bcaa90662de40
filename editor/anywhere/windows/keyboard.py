"""Types with `SendInput`. Each batch is whole, so no key stays down if Foreword dies between two."""

import ctypes
import time
from array import array

from editor.anywhere.adapter import Key
from editor.anywhere.field_text import utf16
from editor.anywhere.windows.api import INPUT, KEYBDINPUT, user32
from editor.anywhere.windows.focus import Focus, class_of, current_focus
from editor.anywhere.windows.keys import modifier_keys, virtual_key

_INPUT_KEYBOARD = 1
_EXTENDED, _UP, _UNICODE = 0x1, 0x2, 0x4
_SHIFT_AND_CONTROL, _ALT_AND_WINDOWS = (0xA0, 0xA1, 0xA2, 0xA3), (0xA4, 0xA5, 0x5B, 0x5C)
_EXTENDED_KEYS = {*range(0x21, 0x29), 0x2D, 0x2E, 0x5B, 0x5C, 0xA3, 0xA5}
"""Without the flag, these would be the number pad's keys, or the modifiers on the left."""
_UNASSIGNED = 0xE8
_NEW_NOTEPAD, _NEW_NOTEPAD_PAUSE = "RichEditD2DPT", 0.02


def type_text(focus: Focus, text: str) -> None:
    """As characters, not keys, so that neither the layout nor Caps Lock matters."""
    if class_of(focus.control) != _NEW_NOTEPAD:
        _send(focus, _characters(text))
        return
    for character in text:  # Windows 11's Notepad stalls on a burst, and garbles it.
        _send(focus, _characters(character))
        time.sleep(_NEW_NOTEPAD_PAUSE)


def press(focus: Focus, key: Key, times: int) -> None:
    if code := virtual_key(key):
        modifiers = modifier_keys(key)
        _send(focus, [*map(_down, modifiers), *[_down(code), _up(code)] * times, *map(_up, modifiers)])


def is_down(code: int) -> bool:
    return bool(user32.GetAsyncKeyState(code) < 0)


def _characters(text: str) -> list[KEYBDINPUT]:
    return [KEYBDINPUT(0, unit, _UNICODE | up) for unit in array("H", utf16(text)) for up in (0, _UP)]


def _down(code: int, flags: int = 0) -> KEYBDINPUT:
    return KEYBDINPUT(code, user32.MapVirtualKeyW(code, 0), flags | _EXTENDED * (code in _EXTENDED_KEYS))


def _up(code: int) -> KEYBDINPUT:
    return _down(code, _UP)


def _send(focus: Focus, events: list[KEYBDINPUT]) -> None:
    """Lifts the modifiers that the writer holds, or Backspace with Ctrl would take a whole word."""
    if current_focus() != focus:
        return
    held = [code for code in _SHIFT_AND_CONTROL + _ALT_AND_WINDOWS if is_down(code)]
    # Alt or the Windows key opens a menu if it goes down and up with no key between.
    mask = [_down(_UNASSIGNED), _up(_UNASSIGNED)] if set(held) & set(_ALT_AND_WINDOWS) else []
    events = [*mask, *map(_up, held), *events, *map(_down, held), *mask]
    batch = (INPUT * len(events))(*(INPUT(_INPUT_KEYBOARD, event) for event in events))
    user32.SendInput(len(batch), batch, ctypes.sizeof(INPUT))
