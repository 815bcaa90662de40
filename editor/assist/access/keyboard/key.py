"""One key of the on-screen keyboard."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QApplication, QSizePolicy

from editor.appearance.fitting import FittedText, fit_text
from editor.assist.access.keyboard.captions import FACES, NAMES, RESUME, SIGNS
from editor.assist.access.keyboard.presses import capital
from editor.assist.commands import Command
from predictor.translation import tr

_RADIUS = 8


class KeyButton(QAbstractButton):
    def __init__(self, key: str) -> None:
        super().__init__()
        self.key = key
        """A character in lower case, or a `Command`."""
        self.upper = self.likely = self.lit = False
        self._label: tuple[object, FittedText] | None = None
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setAccessibleName(self._name())

    @property
    def output(self) -> str:
        """The character in the case that is shown, or the command."""
        return capital(self.key) if self.upper and len(self.key) == 1 else self.key

    def display(self, key: str, *, upper: bool, likely: bool, lit: bool) -> None:
        """`lit` is for a key that is switched on, such as Shift."""
        if (key, upper, likely, lit) != (self.key, self.upper, self.likely, self.lit):
            self.key, self.upper, self.likely, self.lit = key, upper, likely, lit
            self.setAccessibleName(self._name())
            self.setAccessibleDescription(tr("On") if lit else tr("Likely next") if likely else "")
            self.update()

    def _name(self) -> str:
        return RESUME if self.key == Command.PAUSE and self.lit else NAMES.get(self.key, self.output)

    def label(self) -> FittedText:
        text = FACES.get(self.key) or self._name()
        state = (text, self.likely, self.lit, self.size())
        if self._label is None or self._label[0] != state:
            font = QApplication.font()
            share = 0.4 if len(text) == 1 else 0.2
            font.setPointSizeF(max(11, round(share * min(self.height(), 0.9 * self.width()))))
            font.setBold(self.likely or self.lit)
            room = self.size() - QSize(4, 2)
            label = fit_text(text, font, room)
            if label.text != text and self.key in SIGNS:
                label = fit_text(SIGNS[self.key], font, room)
            self._label = state, label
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
            self.label().draw(painter, QRectF(self.rect()).adjusted(2, 0, -2, 0))
