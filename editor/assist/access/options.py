"""The settings of the access modes. Every mode is off by default."""

from typing import Any

from PySide6.QtCore import Qt

from editor.settings.store import Setting, Settings
from predictor.translation import tr, tr_plural

ECHO_NAMES = {
    "off": tr("Nothing"),
    "words": tr("Each word"),
    "sentences": tr("Each sentence"),
    "both": tr("Words and sentences"),
}
ORDER_NAMES = {
    "usual": tr("As on a keyboard"),
    "alphabet": tr("Alphabetical"),
    "frequency": tr("Commonest first"),
    "likelihood": tr("Likeliest first, moving as I write"),
}
SCANNING_NAMES = {
    "off": tr("Off"),
    "automatic": tr("Automatic, with one switch"),
    "stepped": tr("Stepped, with two switches"),
}

RATE_NAMES = (
    {-steps: tr_plural("{count} step slower", "{count} steps slower", steps) for steps in range(10, 0, -1)}
    | {0: tr("Normal")}
    | {steps: tr_plural("{count} step faster", "{count} steps faster", steps) for steps in range(1, 11)}
)

SPEECH = Setting("access/speech", False)
SPEAK_CHIPS = Setting("access/speak_chips", False)
HEAR_FIRST = Setting("access/hear_first", False)
ECHO = Setting("access/echo", "off", ECHO_NAMES)
SPEECH_RATE = Setting("access/speech_rate", 0, RATE_NAMES)
VOICES: Setting[dict[str, str]] = Setting("access/voices", {})
"""The chosen voice for each language, by its code."""
WRITE_PHRASES = Setting("access/write_phrases", False)

KEYBOARD = Setting("access/keyboard", False)
KEYBOARD_HEIGHT = Setting("access/keyboard_height", 40, range(30, 61, 5))
KEY_ORDER = Setting("access/key_order", "usual", ORDER_NAMES)

DWELL = Setting("access/dwell", False)
DWELL_TIME = Setting("access/dwell_time", 900, range(200, 5001, 100))

SCANNING = Setting("access/scanning", "off", SCANNING_NAMES)
SCAN_TIME = Setting("access/scan_time", 1000, range(200, 5001, 100))
SWITCH_REST = Setting("access/switch_rest", 150, range(0, 2001, 50))
"""Milliseconds after a press in which the same switch is ignored."""
SELECT_KEY = Setting("access/select_key", int(Qt.Key.Key_Space))
STEP_KEY = Setting("access/step_key", int(Qt.Key.Key_Return))

POINTER_MODES: tuple[Setting[Any], ...] = (KEYBOARD, DWELL, SCANNING)
"""While any is on, the writer may have no keyboard."""

CURRENT_LINE = Setting("access/current_line", False)
ANNOUNCE = Setting("access/announce", False)

NOT_BY_DWELL, NOT_BY_SWITCH = "notByDwell", "notBySwitch"
"""Properties of controls that a mode passes over, because they would leave its user with no input."""
SCANNED_FIRST = "scannedFirst"
"""A property of a panel whose rows the scan visits before all else."""


def seconds_a_choice(settings: Settings) -> float:
    """The least that a key can take in the writer's way of access."""
    dwell, step = settings[DWELL_TIME] * settings[DWELL], settings[SCAN_TIME] * (settings[SCANNING] != "off")
    return (min(dwell, step) or max(dwell, step)) / 1000


def needs_no_keyboard(settings: Settings) -> bool:
    return any(settings[mode] != mode.default for mode in POINTER_MODES)
