"""What the keys are called. Any other character is its own name."""

from editor.assist.commands import Command

NAMES = {
    " ": "Space",
    ".": "Full stop",
    ",": "Comma",
    "'": "Apostrophe",
    "?": "Question mark",
    "!": "Exclamation mark",
    Command.BACKSPACE: "Backspace",
    Command.DELETE: "Delete",
    Command.DELETE_WORD: "Delete Word",
    Command.ENTER: "Enter",
    Command.TAB: "Tab",
    Command.ESCAPE: "Escape",
    Command.LEFT: "Left",
    Command.RIGHT: "Right",
    Command.UP: "Up",
    Command.DOWN: "Down",
    Command.WORD_LEFT: "Word Left",
    Command.WORD_RIGHT: "Word Right",
    Command.LINE_START: "Line Start",
    Command.LINE_END: "Line End",
    Command.UNDO: "Undo",
    Command.REDO: "Redo",
    Command.SELECT_ALL: "Select All",
    Command.CUT: "Cut",
    Command.COPY: "Copy",
    Command.PASTE: "Paste",
    Command.LETTERS: "Letters",
    Command.SYMBOLS: "Symbols",
    Command.ACCENTS: "Accents",
    Command.EDIT: "More",
    Command.SHIFT: "Shift",
    Command.CAPS_LOCK: "Caps Lock",
    Command.SELECT: "Select",
    Command.PAUSE: "Pause",
    Command.PLACE_CARET: "Place Caret",
    Command.READ_ALOUD: "Read Aloud",
    Command.MENUS: "Menus",
    Command.WORD_MENU: "Word Menu",
    Command.SAVE: "Save",
    Command.COPY_ALL: "Copy All",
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
} | {mark: mark for mark in ".,'?!"}
"""What is drawn on a key, where that is not its name."""
RESUME = "Resume"
"""The name of the Pause key while it is on."""
