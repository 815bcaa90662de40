"""Sets of settings that suit one need. They add to each other, and the plain editor undoes them all."""

from typing import Any

from editor.appearance import options as look
from editor.assist.access import options as access
from editor.assist.suggestions.options import CHIP_PLACE, CHIP_SIZE
from editor.background.waiting import attend_to_window
from editor.settings.store import Setting, Settings
from predictor.translation import tr

Preset = dict[Setting[Any], Any]
PLAIN = "plain_editor"
PRESET_NAMES = {
    "hear_it": tr("Hear it"),
    "easy_reading": tr("Easy reading"),
    "low_vision": tr("Low vision"),
    "screen_reader": tr("Screen reader"),
    "on_screen_keyboard": tr("On-screen keyboard"),
    "pointer_only": tr("Pointer only"),
    "one_switch": tr("One switch"),
    "two_switches": tr("Two switches"),
    "plain_editor": tr("Plain editor"),
}
PRESET_NOTES = {
    "hear_it": tr("Speaks each word and sentence that you write, and the chip that you point at."),
    "easy_reading": tr("Larger text with wider spacing, on a cream page, with the current line marked."),
    "low_vision": tr("Much larger text, chips and menus, with the current line marked."),
    "screen_reader": tr("Tells your screen reader the best suggestion when you pause."),
    "on_screen_keyboard": tr("Keys under the page, for a mouse, trackball or touch screen."),
    "pointer_only": tr("The on-screen keyboard and larger menus. Resting the pointer clicks."),
    "one_switch": tr("A frame moves over the chips and keys by itself, and your switch chooses."),
    "two_switches": tr("One switch moves the frame, and the other chooses."),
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
    "on_screen_keyboard": {access.KEYBOARD: True, CHIP_PLACE: "bottom"},
    "pointer_only": {access.DWELL: True, access.KEYBOARD: True, look.MENU_SIZE: 125, CHIP_PLACE: "bottom"},
    "one_switch": {**_SWITCH, access.SCANNING: "automatic"},
    "two_switches": {**_SWITCH, access.SCANNING: "stepped"},
}
_UNDONE = [setting for preset in PRESETS.values() for setting in preset if setting is not CHIP_PLACE]
PRESETS[PLAIN] = {setting: setting.default for setting in [*_UNDONE, access.HEAR_FIRST]}
_EXTRAS = (*_SWITCH, look.MENU_SIZE, look.PAGE_TINT)
"""A preset still counts as on when the writer has changed these."""


def apply_preset(settings: Settings, name: str) -> None:
    for setting, value in PRESETS[name].items():
        if name == PLAIN or not _reaches(settings[setting], value):
            _change(settings, setting, value)


def is_on(settings: Settings, name: str) -> bool:
    needed = PRESETS[name].items()
    return all(setting in _EXTRAS or _reaches(settings[setting], value) for setting, value in needed)


def remove_preset(settings: Settings, name: str) -> None:
    """What another preset that is on also sets keeps that one's value."""
    others = [other for other in PRESET_NOTES if other != name and is_on(settings, other)]
    kept: Preset = {}
    for other in others:
        # One that is wholly part of this preset goes with it, and one that holds this one cannot stay.
        mine, theirs = PRESETS[name].items(), PRESETS[other].items()
        if not (theirs <= mine or mine <= theirs):
            kept |= PRESETS[other]
    for setting in PRESETS[name]:
        _change(settings, setting, kept.get(setting, setting.default))


def _change(settings: Settings, setting: Setting[Any], value: Any) -> None:
    """One at a time, since laying out the window for several would hold it up."""
    if settings[setting] != value:
        settings[setting] = value
        attend_to_window()


def _reaches(value: Any, wanted: Any) -> bool:
    """A size that is already larger will do, so that presets add up."""
    return bool(value >= wanted if isinstance(wanted, int) else value == wanted)
