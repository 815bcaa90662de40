"""Turns an on-screen key into the key event that a real keyboard would send."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from editor.assist.commands import Command
from predictor.text.language import Language
from predictor.text.tokens import Tokeniser

Standard = QKeySequence.StandardKey
_PLAIN: dict[str, tuple[Qt.Key, str]] = {
    Command.BACKSPACE: (Qt.Key.Key_Backspace, ""),
    Command.DELETE: (Qt.Key.Key_Delete, ""),
    Command.ENTER: (Qt.Key.Key_Return, "\r"),
    Command.TAB: (Qt.Key.Key_Tab, "\t"),
    Command.ESCAPE: (Qt.Key.Key_Escape, ""),
}
_MOVES: dict[str, Standard] = {
    Command.LEFT: Standard.MoveToPreviousChar,
    Command.RIGHT: Standard.MoveToNextChar,
    Command.UP: Standard.MoveToPreviousLine,
    Command.DOWN: Standard.MoveToNextLine,
    Command.WORD_LEFT: Standard.MoveToPreviousWord,
    Command.WORD_RIGHT: Standard.MoveToNextWord,
    Command.LINE_START: Standard.MoveToStartOfLine,
    Command.LINE_END: Standard.MoveToEndOfLine,
}
_EDITS: dict[str, Standard] = {
    Command.DELETE_WORD: Standard.DeleteStartOfWord,
    Command.UNDO: Standard.Undo,
    Command.REDO: Standard.Redo,
    Command.SELECT_ALL: Standard.SelectAll,
    Command.CUT: Standard.Cut,
    Command.COPY: Standard.Copy,
    Command.PASTE: Standard.Paste,
}
REPEATED = {*_MOVES, Command.BACKSPACE, Command.DELETE, Command.DELETE_WORD, Command.UNDO, Command.REDO} - {
    Command.LINE_START,
    Command.LINE_END,
}
"""Keys that are often wanted several times running."""
MOVES = frozenset(_MOVES)


def key_events(key: str, *, selecting: bool = False) -> list[QKeyEvent]:
    """Its press and its release."""
    modifiers, text = Qt.KeyboardModifier.NoModifier, ""
    if standard := (_MOVES | _EDITS).get(key):
        combination = QKeySequence.keyBindings(standard)[0][0]  # type: ignore[index]
        code, modifiers = combination.key(), combination.keyboardModifiers()
        if selecting and key in _MOVES:
            modifiers |= Qt.KeyboardModifier.ShiftModifier
    else:
        code, text = _PLAIN.get(key) or (Qt.Key.Key_Space if key == " " else Qt.Key.Key_unknown, key)
    return [QKeyEvent(kind, code, modifiers, text) for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease)]


def starts_sentence(before: str, language: Language) -> bool:
    """Whether the next letter is offered as a capital."""
    line = before[-200:].rpartition("\n")[2]
    chunks = line.split()
    return not chunks or (line[-1].isspace() and Tokeniser(language).ends_sentence(chunks[-1]))


def capital(letter: str) -> str:
    return letter.upper() if len(letter.upper()) == 1 else letter
