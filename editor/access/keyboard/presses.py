"""Turns an on-screen key into the key event that a real keyboard would send."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from predictor.text.language import Language
from predictor.text.tokens import Tokeniser

Standard = QKeySequence.StandardKey
_PLAIN = {
    "Backspace": (Qt.Key.Key_Backspace, ""),
    "Delete": (Qt.Key.Key_Delete, ""),
    "Enter": (Qt.Key.Key_Return, "\r"),
    "Tab": (Qt.Key.Key_Tab, "\t"),
    "Escape": (Qt.Key.Key_Escape, ""),
}
_MOVES = {
    "Left": Standard.MoveToPreviousChar,
    "Right": Standard.MoveToNextChar,
    "Up": Standard.MoveToPreviousLine,
    "Down": Standard.MoveToNextLine,
    "Word Left": Standard.MoveToPreviousWord,
    "Word Right": Standard.MoveToNextWord,
    "Line Start": Standard.MoveToStartOfLine,
    "Line End": Standard.MoveToEndOfLine,
}
_EDITS = {
    "Delete Word": Standard.DeleteStartOfWord,
    "Undo": Standard.Undo,
    "Redo": Standard.Redo,
    "Select All": Standard.SelectAll,
    "Cut": Standard.Cut,
    "Copy": Standard.Copy,
    "Paste": Standard.Paste,
}
REPEATED = {*_MOVES, "Backspace", "Delete", "Delete Word", "Undo", "Redo"} - {"Line Start", "Line End"}
"""Keys that are often wanted several times running."""
MOVES = frozenset(_MOVES)


def press(widget: QWidget, key: str, *, selecting: bool = False) -> None:
    modifiers, text = Qt.KeyboardModifier.NoModifier, ""
    if standard := (_MOVES | _EDITS).get(key):
        combination = QKeySequence.keyBindings(standard)[0][0]  # type: ignore[index]
        code, modifiers = combination.key(), combination.keyboardModifiers()
        if selecting and key in _MOVES:
            modifiers |= Qt.KeyboardModifier.ShiftModifier
    else:
        code, text = _PLAIN.get(key) or (Qt.Key.Key_Space if key == " " else Qt.Key.Key_unknown, key)
    for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
        QApplication.postEvent(widget, QKeyEvent(kind, code, modifiers, text))


def starts_sentence(before: str, language: Language) -> bool:
    """Whether the next letter is offered as a capital."""
    line = before[-200:].rpartition("\n")[2]
    chunks = line.split()
    return not chunks or (line[-1].isspace() and Tokeniser(language).ends_sentence(chunks[-1]))


def capital(letter: str) -> str:
    return letter.upper() if len(letter.upper()) == 1 else letter
