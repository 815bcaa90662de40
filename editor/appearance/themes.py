"""The colours of each theme, and the palette through which widgets get them."""

from dataclasses import dataclass, replace

from PySide6.QtGui import QColor, QPalette

Role = QPalette.ColorRole


@dataclass(frozen=True)
class Theme:
    page: str
    frame: str
    """Behind the menus, tabs, chips and status bar."""
    control: str
    tint: str
    """Behind notices, search matches and whatever the pointer is over."""
    text: str
    quiet: str
    """Ghost text, key names and the status bar."""
    accent: str
    on_accent: str
    outline: str
    """The edge of a control."""
    rule: str
    """Lines that only decorate."""

    @property
    def dark(self) -> bool:
        return QColor(self.page).lightnessF() < 0.5

    def tinted(self, name: str) -> Theme:
        return replace(self, page=TINTS[name][self.dark]) if name in TINTS else self

    def palette(self) -> QPalette:
        palette = QPalette(QColor(self.control), QColor(self.frame))
        texts = (Role.Text, Role.WindowText, Role.ButtonText, Role.ToolTipText)
        for colour, roles in (
            (self.page, (Role.Base,)),
            (self.control, (Role.Button, Role.ToolTipBase)),
            (self.tint, (Role.AlternateBase,)),
            (self.text, texts),
            (self.quiet, (Role.PlaceholderText,)),
            (self.accent, (Role.Highlight, Role.Accent, Role.Link)),
            (self.on_accent, (Role.HighlightedText,)),
            (self.outline, (Role.Mid,)),
            (self.rule, (Role.Midlight,)),
        ):
            for role in roles:
                palette.setColor(role, QColor(colour))
        for role in texts:
            palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(self.outline))
        return palette


# fmt: off
THEMES = {
    "light": Theme(
        page="#fffefb", frame="#f3f1ec", control="#ffffff", tint="#e1ecf7", text="#22252a",
        quiet="#62666d", accent="#245f9e", on_accent="#ffffff", outline="#7c7f84", rule="#e0ddd5",
    ),
    "dark": Theme(
        page="#1e2126", frame="#16181c", control="#282c33", tint="#26384d", text="#e6e7e9",
        quiet="#a0a6af", accent="#8dbcf0", on_accent="#101a26", outline="#727984", rule="#30343b",
    ),
    "contrast-dark": Theme(
        page="#000000", frame="#000000", control="#000000", tint="#00336b", text="#ffffff",
        quiet="#6ee7f5", accent="#ffe81f", on_accent="#000000", outline="#c8c8c8", rule="#ffffff",
    ),
    "contrast-light": Theme(
        page="#ffffff", frame="#ffffff", control="#ffffff", tint="#ffef8a", text="#000000",
        quiet="#4b4b4b", accent="#00208f", on_accent="#ffffff", outline="#3a3a3a", rule="#000000",
    ),
}
# fmt: on
# The page's colour in a light theme, and in a dark one.
TINTS = {
    "cream": ("#fbf3d9", "#27231a"),
    "peach": ("#fde6d4", "#2c211b"),
    "rose": ("#fbe4ea", "#2c1e24"),
    "green": ("#e2f2dd", "#19261d"),
    "blue": ("#d3e6f8", "#161f30"),
    "grey": ("#e6e6e4", "#262626"),
}
