"""Tells a key that writes from a shortcut."""

import unicodedata

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

_COMMAND = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier


def typed_text(event: QKeyEvent) -> str:
    """What a key writes, if anything. Windows reports AltGr as Ctrl+Alt."""
    modifiers, text = event.modifiers(), event.text()
    if modifiers & _COMMAND and not modifiers & Qt.KeyboardModifier.AltModifier:
        return ""
    if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
        return "\n"
    # Joiners, as in Persian and emoji, are typed too, though they are not printable.
    return text if text == "\t" or "Cc" not in map(unicodedata.category, text) else ""
