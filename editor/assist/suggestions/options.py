"""The settings for chips, ghost text and the model."""

import sys

from editor.settings.store import Setting
from predictor.editing.amendments import Rule
from predictor.translation import tr

COMMAND_KEY = "⌘" if sys.platform == "darwin" else tr("Ctrl+")
PLACE_NAMES = {
    "bottom": tr("Under the page"),
    "top": tr("Above the page"),
    "caret": tr("Following the caret"),
}
KEY_NAMES = {
    "five": tr("F1 to F5"),
    "function": tr("F1 to F9"),
    "row": tr("The number row (Esc first types a digit)"),
    "keypad": tr("The keypad (the number row types digits)"),
    "digits": tr("Only {command}1 to {command}9", command=COMMAND_KEY),
}

CHIP_COUNT = Setting("suggestions/count", 5, range(1, 10))
CHIP_SIZE = Setting("suggestions/size", 100, range(70, 401, 10))
CHIP_PLACE = Setting("suggestions/place", "bottom", PLACE_NAMES)
CHIP_KEYS = Setting("suggestions/keys", "five", KEY_NAMES)
GHOST_TEXT = Setting("suggestions/ghost_text", True)
SMART_SPACING = Setting("suggestions/smart_spacing", True)
SCHOOL = Setting("suggestions/school", False)
MODEL = Setting("suggestions/model", "")

KEPT_SPACE = Setting("typing/kept_space", True)
FULL_STOP = Setting("typing/full_stop", True)
SENTENCE_CAPITALS = Setting("typing/sentence_capitals", True)
WORD_CAPITALS = Setting("typing/word_capitals", True)
AUTOMATIC = {
    Rule.KEPT_SPACE: KEPT_SPACE,
    Rule.FULL_STOP: FULL_STOP,
    Rule.SENTENCE_CAPITAL: SENTENCE_CAPITALS,
    Rule.WORD_CAPITAL: WORD_CAPITALS,
}
