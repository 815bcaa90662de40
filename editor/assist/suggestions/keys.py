"""Which key takes which chip."""

import re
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
_FUNCTION_KEYS = {"five": 5, "function": 9}
_BARE_DIGITS = {"row": Modifier.NoModifier, "keypad": Modifier.KeypadModifier}
# Anything beyond Ctrl and Shift may be AltGr or Option, which type.
_WITH_CONTROL = [
    Modifier.ControlModifier | shift | keypad
    for shift in (Modifier.NoModifier, Modifier.ShiftModifier)
    for keypad in (Modifier.NoModifier, Modifier.KeypadModifier)
]
_IN_NUMBER = re.compile(r"(?:\d[.,:/-]?|[$£€#+])\Z")


def key_name(slot: int, scheme: str) -> str:
    if scheme in _BARE_DIGITS:
        return str(slot + 1)
    return f"F{slot + 1}" if slot < _FUNCTION_KEYS.get(scheme, 0) else f"{COMMAND_KEY}{slot + 1}"


def is_bare_digit(event: QKeyEvent) -> bool:
    return Qt.Key.Key_1 <= event.key() <= Qt.Key.Key_9 and event.modifiers() in _BARE_DIGITS.values()


def continues_number(before: str) -> bool:
    """Whether a digit belongs here, as after `10:` or `£`, and so types though its key takes chips."""
    return _IN_NUMBER.search(before[-2:]) is not None


def slot_for(event: QKeyEvent, scheme: str) -> int | None:
    """The slot that a key asks for, from 0. Ctrl and a digit works in every scheme."""
    key, modifiers = event.key(), event.modifiers()
    if modifiers == Modifier.NoModifier and 0 <= key - Qt.Key.Key_F1 < _FUNCTION_KEYS.get(scheme, 0):
        return key - Qt.Key.Key_F1
    if modifiers == _BARE_DIGITS.get(scheme) and Qt.Key.Key_1 <= key <= Qt.Key.Key_9:
        return key - Qt.Key.Key_1
    if modifiers not in _WITH_CONTROL:
        return None
    if Qt.Key.Key_1 <= key <= Qt.Key.Key_9:
        return key - Qt.Key.Key_1
    place = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    return DIGIT_ROW.index(place) if place in DIGIT_ROW else None
