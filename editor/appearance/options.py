"""The settings for how the window and the text look."""

from editor.settings.form import Form
from editor.settings.store import Setting

THEME_NAMES = {
    "system": "Follow the system",
    "light": "Light",
    "dark": "Dark",
    "contrast-dark": "High contrast, dark",
    "contrast-light": "High contrast, light",
}
THEME = Setting("appearance/theme", "system", THEME_NAMES)
FONT_FAMILY = Setting("appearance/font", "")
FONT_SIZE = Setting("appearance/font_size", 14, range(8, 49))
ZOOM = Setting("appearance/zoom", 100, range(50, 401, 10))
LINE_SPACING = Setting("appearance/line_spacing", 120, range(100, 251, 10))
WORD_WRAP = Setting("appearance/word_wrap", True)


def fill_page(form: Form) -> None:
    form.choice("&Theme", THEME, THEME_NAMES)
    form.font_family("&Font", FONT_FAMILY)
    form.number("Font &size", FONT_SIZE, " pt")
    form.number("&Zoom", ZOOM, "%")
    form.number("&Line spacing", LINE_SPACING, "%")
    form.switch("&Wrap long lines", WORD_WRAP)
