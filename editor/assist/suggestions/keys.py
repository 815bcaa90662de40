"""Which key takes which chip."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from editor.assist.suggestions.options import COMMAND_KEY

Modifier = Qt.KeyboardModifier
# Where the keys 1 to 9 are, for layouts such as AZERTY that put other characters on them.
DIGIT_ROW = {
    "darwin": (18, 19, 20, 21, 23, 22, 26, 28, 25),
    "win32": tuple(range(2, 11)),
}.get(sys.platform, tuple(range(10, 19)))


def key_name(slot: int, scheme: str) -> str:
    return f"F{slot + 1}" if scheme == "function" else f"{COMMAND_KEY}{slot + 1}"


def slot_for(event: QKeyEvent, scheme: str) -> int | None:
    """The slot that a key asks for, from 0. Ctrl and a digit works in both schemes."""
    key, modifiers = event.key(), event.modifiers()
    if scheme == "function" and modifiers == Modifier.NoModifier and Qt.Key.Key_F1 <= key <= Qt.Key.Key_F9:
        return key - Qt.Key.Key_F1
    # Anything beyond Ctrl and Shift may be AltGr or Option, which type.
    if modifiers & ~(Modifier.ShiftModifier | Modifier.KeypadModifier) != Modifier.ControlModifier:
        return None
    if Qt.Key.Key_1 <= key <= Qt.Key.Key_9:
        return key - Qt.Key.Key_1
    place = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    return DIGIT_ROW.index(place) if place in DIGIT_ROW else None
