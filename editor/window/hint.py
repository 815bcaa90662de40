"""The short hint that teaches the chip keys, until it has been dismissed or used."""

from editor.assist.access.options import needs_no_keyboard
from editor.assist.suggestions.keys import key_name
from editor.assist.suggestions.options import CHIP_COUNT, CHIP_KEYS
from editor.settings.store import Setting, Settings
from editor.widgets.notices import Notices
from predictor.translation import tr

HINT_SEEN = Setting("window/hint_seen", False)


def chip_keys(settings: Settings) -> str:
    first, last = (key_name(slot, settings[CHIP_KEYS]) for slot in (0, settings[CHIP_COUNT] - 1))
    return first if first == last else tr("{first} to {last}", first=first, last=last)


def how_to_take_a_word(settings: Settings) -> str:
    if needs_no_keyboard(settings):
        return tr("To take a word, choose its chip.")
    return tr(
        "To take a word, click its chip or press {keys}. Tab takes the grey word.", keys=chip_keys(settings)
    )


def show_hint(notices: Notices, settings: Settings) -> None:
    notices.post(how_to_take_a_word(settings), about=HINT_SEEN).dismissed.connect(lambda: mark_seen(settings))


def mark_seen(settings: Settings) -> None:
    settings[HINT_SEEN] = True
