"""Sets of settings that suit one need. They add to each other, and the plain editor undoes them all."""

from typing import Any

from editor.appearance import options as look
from editor.assist.access import options as access
from editor.assist.suggestions.options import CHIP_PLACE, CHIP_SIZE
from editor.background.waiting import in_slices
from editor.settings.store import Setting, Settings

Preset = dict[Setting[Any], Any]
PLAIN = "plain_editor"
PRESET_NAMES = {
    "hear_it": "Hear it",
    "easy_reading": "Easy reading",
    "low_vision": "Low vision",
    "screen_reader": "Screen reader",
    "pointer_only": "Pointer only",
    "one_switch": "One switch",
    "two_switches": "Two switches",
    "plain_editor": "Plain editor",
}
_SWITCH: Preset = {access.KEY_ORDER: "likelihood", access.KEYBOARD_HEIGHT: 50, CHIP_PLACE: "bottom"}
PRESETS: dict[str, Preset] = {
    "hear_it": {access.SPEECH: True, access.SPEAK_CHIPS: True, access.ECHO: "both"},
    "easy_reading": {
        look.ZOOM: 130,
        look.LETTER_SPACING: 12,
        look.LINE_SPACING: 170,
        look.PAGE_TINT: "cream",
        access.CURRENT_LINE: True,
        CHIP_SIZE: 120,
    },
    "low_vision": {look.ZOOM: 250, look.MENU_SIZE: 150, access.CURRENT_LINE: True, CHIP_SIZE: 250},
    "screen_reader": {access.ANNOUNCE: True},
    "pointer_only": {access.DWELL: True, access.KEYBOARD: True, look.MENU_SIZE: 125, CHIP_PLACE: "bottom"},
    "one_switch": {**_SWITCH, access.SCANNING: "automatic"},
    "two_switches": {**_SWITCH, access.SCANNING: "stepped"},
}
_UNDONE = [setting for preset in PRESETS.values() for setting in preset if setting is not CHIP_PLACE]
PRESETS[PLAIN] = {setting: setting.default for setting in [*_UNDONE, access.HEAR_FIRST]}


def apply_preset(settings: Settings, name: str) -> None:
    for setting, value in in_slices(PRESETS[name].items()):
        settings[setting] = value
