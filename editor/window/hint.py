"""The short hint that teaches the chip keys, until it has been dismissed or used."""

from editor.assist.suggestions.keys import key_name
from editor.assist.suggestions.options import CHIP_COUNT, CHIP_KEYS
from editor.settings.store import Setting, Settings
from editor.widgets.notices import Notices

HINT_SEEN = Setting("window/hint_seen", False)


def show_hint(notices: Notices, settings: Settings) -> None:
    ends = dict.fromkeys(key_name(slot, settings[CHIP_KEYS]) for slot in (0, settings[CHIP_COUNT] - 1))
    text = f"To take a word, click its chip or press {' to '.join(ends)}. Tab takes the grey word."
    notices.post(text, about=HINT_SEEN).dismissed.connect(lambda: mark_seen(settings))


def mark_seen(settings: Settings) -> None:
    settings[HINT_SEEN] = True
