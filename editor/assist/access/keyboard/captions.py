"""What the keys are called. Any other character is its own name."""

from editor.assist.commands import Command
from predictor.editing.marks import last_mark
from predictor.translation import tr

NAMES = {
    " ": tr("Space"),
    ".": tr("Full stop"),
    ",": tr("Comma"),
    "'": tr("Apostrophe"),
    "?": tr("Question mark"),
    "!": tr("Exclamation mark"),
    ":": tr("Colon"),
    ";": tr("Semicolon"),
    Command.BACKSPACE: tr("Backspace"),
    Command.DELETE: tr("Delete"),
    Command.DELETE_WORD: tr("Delete Word"),
    Command.ENTER: tr("Enter"),
    Command.TAB: tr("Tab"),
    Command.ESCAPE: tr("Escape"),
    Command.LEFT: tr("Left"),
    Command.RIGHT: tr("Right"),
    Command.UP: tr("Up"),
    Command.DOWN: tr("Down"),
    Command.WORD_LEFT: tr("Word Left"),
    Command.WORD_RIGHT: tr("Word Right"),
    Command.LINE_START: tr("Line Start"),
    Command.LINE_END: tr("Line End"),
    Command.UNDO: tr("Undo"),
    Command.REDO: tr("Redo"),
    Command.SELECT_ALL: tr("Select All"),
    Command.CUT: tr("Cut"),
    Command.COPY: tr("Copy"),
    Command.PASTE: tr("Paste"),
    Command.LETTERS: tr("Letters"),
    Command.SYMBOLS: tr("Symbols"),
    Command.ACCENTS: tr("Accents"),
    Command.EDIT: tr("More"),
    Command.SHIFT: tr("Shift"),
    Command.CAPS_LOCK: tr("Caps Lock"),
    Command.SELECT: tr("Select"),
    Command.PAUSE: tr("Pause"),
    Command.PLACE_CARET: tr("Place Caret"),
    Command.READ_ALOUD: tr("Read Aloud"),
    Command.SAY_SENTENCE: tr("Say"),
    Command.PHRASES: tr("Phrases"),
    Command.MENUS: tr("Menus"),
    Command.WORD_MENU: tr("Word Menu"),
    Command.SAVE: tr("Save"),
    Command.COPY_ALL: tr("Copy All"),
}
"""As they are spoken and read by a screen reader."""
FACES: dict[str, str] = {
    Command.SYMBOLS: "123",
    Command.LETTERS: "abc",
    Command.ACCENTS: "éñü",
    Command.LEFT: "←",
    Command.RIGHT: "→",
    Command.UP: "↑",
    Command.DOWN: "↓",
} | {mark: mark for mark in ".,'?!:;"}
"""What is drawn on a key, where that is not its name."""
SIGNS: dict[str, str] = {
    Command.BACKSPACE: "⌫",
    Command.ENTER: "↵",
    Command.SHIFT: "⇧",
    Command.UNDO: "↶",
    Command.DELETE_WORD: "⌫⌫",
    Command.PAUSE: "II",
    Command.PHRASES: "“ ”",
}
"""What is drawn on a key that is too narrow for its name."""
RESUME = tr("Resume")
"""The name of the Pause key while it is on."""


def spoken(suggestion: str) -> str:
    """With its last mark named, since `you.` and `you` sound the same."""
    mark = last_mark(suggestion)
    return f"{suggestion.removesuffix(mark)}, {NAMES[mark[-1]]}" if mark else suggestion
