"""The settings for how the window and the text look."""

from PySide6.QtGui import QFont, QFontInfo

from editor.settings.store import Setting
from predictor.translation import tr

THEME_NAMES = {
    "system": tr("Follow the system"),
    "light": tr("Light"),
    "dark": tr("Dark"),
    "contrast-dark": tr("High contrast, dark"),
    "contrast-light": tr("High contrast, light"),
}
TINT_NAMES = {
    "none": tr("None"),
    "cream": tr("Cream"),
    "peach": tr("Peach"),
    "rose": tr("Rose"),
    "green": tr("Green"),
    "blue": tr("Blue"),
    "grey": tr("Grey"),
}
THEME = Setting("appearance/theme", "system", THEME_NAMES)
FONT_FAMILY = Setting("appearance/font", "")
FONT_SIZE = Setting("appearance/font_size", 14, range(8, 49))
ZOOM = Setting("appearance/zoom", 100, range(50, 401, 10))
LINE_SPACING = Setting("appearance/line_spacing", 120, range(100, 251, 10))
WORD_WRAP = Setting("appearance/word_wrap", True)
LETTER_SPACING = Setting("appearance/letter_spacing", 0, range(0, 41, 4))
"""Extra room after each letter, as a percentage of the font's size."""
PAGE_TINT = Setting("appearance/page_tint", "none", TINT_NAMES)
TOOLBAR = Setting("appearance/toolbar", True)
MENU_SIZE = Setting("appearance/menu_size", 100, range(100, 201, 25))


def space_letters(font: QFont, percent: int) -> None:
    """Words move apart too, or they would run together."""
    if percent:
        gap = QFontInfo(font).pixelSize() * percent / 100
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, gap)
        font.setWordSpacing(1.5 * gap)
