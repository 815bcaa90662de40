"""The settings for chips, ghost text and the model."""

import sys

from editor.settings.store import Setting

COMMAND_KEY = "⌘" if sys.platform == "darwin" else "Ctrl+"
PLACE_NAMES = {"bottom": "Under the page", "top": "Above the page", "caret": "Following the caret"}
KEY_NAMES = {"digits": f"{COMMAND_KEY}1 to {COMMAND_KEY}9", "function": "F1 to F9"}

CHIP_COUNT = Setting("suggestions/count", 5, range(1, 10))
CHIP_SIZE = Setting("suggestions/size", 100, range(70, 401, 10))
CHIP_PLACE = Setting("suggestions/place", "bottom", PLACE_NAMES)
CHIP_KEYS = Setting("suggestions/keys", "digits", KEY_NAMES)
GHOST_TEXT = Setting("suggestions/ghost_text", True)
SMART_SPACING = Setting("suggestions/smart_spacing", True)
SCHOOL = Setting("suggestions/school", False)
MODEL = Setting("suggestions/model", "")
