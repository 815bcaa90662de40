"""Qt's keys as Windows' virtual-key codes."""

from PySide6.QtCore import Qt

from editor.anywhere.adapter import Key

_K, _M = Qt.Key, Qt.KeyboardModifier
_CODES: dict[int, int] = {
    **{code: code for code in b" 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"},
    **{_K.Key_F1 + number: 0x70 + number for number in range(24)},
    _K.Key_Backspace: 0x08,
    _K.Key_Tab: 0x09,
    _K.Key_Return: 0x0D,
    _K.Key_Enter: 0x0D,
    _K.Key_Pause: 0x13,
    _K.Key_Escape: 0x1B,
    _K.Key_PageUp: 0x21,
    _K.Key_PageDown: 0x22,
    _K.Key_End: 0x23,
    _K.Key_Home: 0x24,
    _K.Key_Left: 0x25,
    _K.Key_Up: 0x26,
    _K.Key_Right: 0x27,
    _K.Key_Down: 0x28,
    _K.Key_Insert: 0x2D,
    _K.Key_Delete: 0x2E,
}
_MODIFIERS = {  # The left key's code, and the flag for `RegisterHotKey`.
    _M.AltModifier: (0xA4, 0x1),
    _M.ControlModifier: (0xA2, 0x2),
    _M.ShiftModifier: (0xA0, 0x4),
    _M.MetaModifier: (0x5B, 0x8),
}


def virtual_key(key: Key) -> int | None:
    return _CODES.get(key.code)


def modifier_keys(key: Key) -> list[int]:
    return [code for modifier, (code, _) in _MODIFIERS.items() if modifier in key.modifiers]


def modifier_flags(key: Key) -> int:
    return sum(flag for modifier, (_, flag) in _MODIFIERS.items() if modifier in key.modifiers)
