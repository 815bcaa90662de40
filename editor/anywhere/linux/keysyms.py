"""The numbers by which X11 and IBus know keys and modifiers."""

from PySide6.QtCore import Qt

from editor.anywhere.adapter import Key

SHIFT, CONTROL, ALT, SUPER = 1, 4, 8, 64
MODIFIERS = SHIFT | CONTROL | ALT | SUPER
_MASKS = {
    Qt.KeyboardModifier.ShiftModifier: SHIFT,
    Qt.KeyboardModifier.ControlModifier: CONTROL,
    Qt.KeyboardModifier.AltModifier: ALT,
    Qt.KeyboardModifier.MetaModifier: SUPER,
}
_F1 = 0xFFBE
_NAMED = {
    Qt.Key.Key_Backspace: 0xFF08,
    Qt.Key.Key_Tab: 0xFF09,
    Qt.Key.Key_Return: 0xFF0D,
    Qt.Key.Key_Pause: 0xFF13,
    Qt.Key.Key_Escape: 0xFF1B,
    Qt.Key.Key_Home: 0xFF50,
    Qt.Key.Key_Left: 0xFF51,
    Qt.Key.Key_Up: 0xFF52,
    Qt.Key.Key_Right: 0xFF53,
    Qt.Key.Key_Down: 0xFF54,
    Qt.Key.Key_PageUp: 0xFF55,
    Qt.Key.Key_PageDown: 0xFF56,
    Qt.Key.Key_End: 0xFF57,
    Qt.Key.Key_Insert: 0xFF63,
    Qt.Key.Key_Enter: 0xFF8D,
    Qt.Key.Key_Delete: 0xFFFF,
}


def keysym(key: Key) -> int:
    """0 for a key that has none here."""
    if Qt.Key.Key_F1 <= key.code <= Qt.Key.Key_F35:
        return _F1 + key.code - Qt.Key.Key_F1
    return _NAMED.get(key.code) or (ord(chr(key.code).lower()) if key.code <= 0xFF else 0)


def mask(key: Key) -> int:
    return sum(bit for modifier, bit in _MASKS.items() if modifier in key.modifiers)
