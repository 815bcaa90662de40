"""Qt's keys as macOS's virtual key codes, which name places on the keyboard."""

from ctypes import c_uint16, c_uint32, c_ulong

from PySide6.QtCore import Qt

from editor.anywhere.adapter import Key
from editor.anywhere.macos.carbon import carbon, constant

_K, _M = Qt.Key, Qt.KeyboardModifier
_DIGITS = (29, 18, 19, 20, 21, 23, 22, 26, 28, 25)
_FUNCTION_KEYS = (122, 120, 99, 118, 96, 97, 98, 100, 101, 109, 103, 111, 105, 107, 113, 106, 64, 79, 80, 90)
_CODES: dict[int, int] = {
    **dict(enumerate(_DIGITS, _K.Key_0)),
    **dict(enumerate(_FUNCTION_KEYS, _K.Key_F1)),
    _K.Key_Return: 36,
    _K.Key_Tab: 48,
    _K.Key_Space: 49,
    _K.Key_Backspace: 51,
    _K.Key_Escape: 53,
    _K.Key_Enter: 76,
    _K.Key_Home: 115,
    _K.Key_PageUp: 116,
    _K.Key_Delete: 117,
    _K.Key_End: 119,
    _K.Key_PageDown: 121,
    _K.Key_Left: 123,
    _K.Key_Right: 124,
    _K.Key_Down: 125,
    _K.Key_Up: 126,
}
_COMMAND = 0x100
_MODIFIERS = {  # Carbon's flag, and Quartz's.
    _M.ControlModifier: (_COMMAND, 0x100000),
    _M.ShiftModifier: (0x200, 0x20000),
    _M.AltModifier: (0x800, 0x80000),
    _M.MetaModifier: (0x1000, 0x40000),
}
_CHARACTER_KEYS = range(51)
_KEY_DOWN, _NO_DEAD_KEYS = 0, 1


def key_code(key: Key) -> int | None:
    """For the UI thread. A letter is looked up in the layout: on a French one, the place of A would quit."""
    if key.code in _CODES:
        return _CODES[key.code]
    source = carbon.TISCopyCurrentASCIICapableKeyboardLayoutInputSource()
    if not source:
        return None
    try:
        data = carbon.TISGetInputSourceProperty(source, constant("kTISPropertyUnicodeKeyLayoutData"))
        if not data:
            return None
        layout, modifiers = carbon.CFDataGetBytePtr(data), carbon_flags(key) & _COMMAND
        return next((code for code in _CHARACTER_KEYS if _gives(layout, code, modifiers, key)), None)
    finally:
        carbon.CFRelease(source)


def carbon_flags(key: Key) -> int:
    return sum(flag for modifier, (flag, _) in _MODIFIERS.items() if modifier in key.modifiers)


def quartz_flags(key: Key) -> int:
    return sum(flag for modifier, (_, flag) in _MODIFIERS.items() if modifier in key.modifiers)


def _gives(layout: int, code: int, modifiers: int, key: Key) -> bool:
    length, units, keyboard = c_ulong(), (c_uint16 * 4)(), carbon.LMGetKbdType()
    carbon.UCKeyTranslate(
        layout,
        code,
        _KEY_DOWN,
        modifiers >> 8,
        keyboard,
        _NO_DEAD_KEYS,
        c_uint32(),
        len(units),
        length,
        units,
    )
    return length.value == 1 and list(map(ord, chr(units[0]).upper())) == [key.code]
