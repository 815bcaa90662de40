"""The pages of the settings dialog."""

from editor.appearance import options as look
from editor.assist.access import settings_page as access
from editor.assist.suggestions import options as chips
from editor.settings.form import Form


def _suggestions(form: Form) -> None:
    form.number("&Number of chips", chips.CHIP_COUNT)
    form.number("Chip &size", chips.CHIP_SIZE, "%")
    form.choice("&Place", chips.CHIP_PLACE, chips.PLACE_NAMES)
    form.choice("Chip &keys", chips.CHIP_KEYS, chips.KEY_NAMES)
    form.switch("Show the best suggestion as &ghost text, which Tab takes", chips.GHOST_TEXT)
    form.switch("S&mart spacing: add a space after a word, but not before punctuation", chips.SMART_SPACING)
    form.switch("Sc&hool: never suggest words for sex, violence or self-harm", chips.SCHOOL)


def _appearance(form: Form) -> None:
    form.choice("&Theme", look.THEME, look.THEME_NAMES)
    form.font_family("&Font", look.FONT_FAMILY)
    form.number("Font &size", look.FONT_SIZE, " pt")
    form.number("&Zoom", look.ZOOM, "%")
    form.number("&Line spacing", look.LINE_SPACING, "%")
    form.switch("&Wrap long lines", look.WORD_WRAP)


PAGES = {"Suggestions": _suggestions, "Appearance": _appearance, "Access": access.fill_page}
