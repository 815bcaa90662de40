"""What the on-screen keyboard and the Speech menu can ask for, apart from a character."""

from enum import StrEnum, auto


class Command(StrEnum):
    # Sent to the text as key presses.
    BACKSPACE = auto()
    DELETE = auto()
    DELETE_WORD = auto()
    ENTER = auto()
    TAB = auto()
    ESCAPE = auto()
    LEFT = auto()
    RIGHT = auto()
    UP = auto()
    DOWN = auto()
    WORD_LEFT = auto()
    WORD_RIGHT = auto()
    LINE_START = auto()
    LINE_END = auto()
    UNDO = auto()
    REDO = auto()
    SELECT_ALL = auto()
    CUT = auto()
    COPY = auto()
    PASTE = auto()

    # The keyboard's own layers and states.
    LETTERS = auto()
    SYMBOLS = auto()
    ACCENTS = auto()
    EDIT = auto()
    SHIFT = auto()
    CAPS_LOCK = auto()
    SELECT = auto()

    # Carried out by the access modes.
    PAUSE = auto()
    PLACE_CARET = auto()
    READ_ALOUD = auto()
    READ_FROM_CARET = auto()
    SAY_SENTENCE = auto()
    SAY_CHIPS = auto()
    STOP_SPEAKING = auto()
    PHRASES = auto()
    MENUS = auto()
    WORD_MENU = auto()

    # Carried out by the host.
    SAVE = auto()
    COPY_ALL = auto()
