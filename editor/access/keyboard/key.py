"""One key of the on-screen keyboard."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QApplication, QSizePolicy

from editor.appearance.fitting import FittedText, fit_text

_LABELS = {
    " ": "Space",
    "Symbols": "123",
    "Letters": "abc",
    "Accents": "éñü",
    "Edit": "More",
    "Left": "←",
    "Right": "→",
    "Up": "↑",
    "Down": "↓",
}
_NAMES = {
    " ": "Space",
    "Edit": "More",
    ".": "Full stop",
    ",": "Comma",
    "'": "Apostrophe",
    "?": "Question mark",
    "!": "Exclamation mark",
}
_RADIUS = 8


class Key(QAbstractButton):
    def __init__(self, key: str) -> None:
        super().__init__()
        self.key = self.caption = key
        self.likely = self.lit = False
        self._label: tuple[object, FittedText] | None = None
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setAccessibleName(_NAMES.get(key, key))

    def display(self, caption: str, *, likely: bool = False, lit: bool = False) -> None:
        """`lit` is for a key that is switched on, such as Shift."""
        if (caption, likely, lit) != (self.caption, self.likely, self.lit):
            self.caption, self.likely, self.lit = caption, likely, lit
            self.setAccessibleName(_NAMES.get(caption, caption))
            self.setAccessibleDescription("On" if lit else "Likely next" if likely else "")
            self.update()

    def label(self) -> FittedText:
        text = _LABELS.get(self.caption, self.caption)
        state = (text, self.likely, self.lit, self.size())
        if self._label is None or self._label[0] != state:
            font = QApplication.font()
            share = 0.4 if len(text) == 1 else 0.2
            font.setPointSizeF(max(11, round(share * min(self.height(), 0.9 * self.width()))))
            font.setBold(self.likely or self.lit)
            self._label = state, fit_text(text, font, self.size() - QSize(8, 2))
        return self._label[1]

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        fill = palette.button() if len(self.key) == 1 else palette.window()
        ink, edge = palette.buttonText().color(), QPen(palette.mid(), 1)
        if self.lit or self.isDown():
            fill, ink = palette.highlight(), palette.highlightedText().color()
        elif self.likely:
            fill, edge = palette.alternateBase(), QPen(palette.highlight(), 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(edge)
            painter.setBrush(fill)
            inset = edge.widthF() / 2
            painter.drawRoundedRect(
                QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), _RADIUS, _RADIUS
            )
            painter.setPen(ink)
            self.label().draw(painter, QRectF(self.rect()).adjusted(4, 0, -4, 0))
