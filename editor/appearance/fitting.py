"""Fits a label into a chip or a key."""

from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter

from editor.appearance.options import space_letters

_SMALLEST_POINTS = 8
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
LONGEST_LABEL = 200


class FittedText(NamedTuple):
    text: str
    font: QFont

    def draw(self, painter: QPainter, area: QRectF) -> None:
        painter.setFont(self.font)
        painter.drawText(area, _CENTRED, self.text)


def fit_text(text: str, font: QFont, room: QSize, letter_spacing: int = 0) -> FittedText:
    """The text in the largest size up to the font's that fits. Only at the smallest is it cut short."""
    text, points = text[:LONGEST_LABEL], font.pointSizeF()
    while True:
        trial = QFont(font)
        trial.setPointSizeF(points)
        space_letters(trial, letter_spacing)
        metrics = QFontMetrics(trial)
        if metrics.horizontalAdvance(text) <= room.width() and metrics.height() <= room.height():
            return FittedText(text, trial)
        needed = metrics.boundingRect(QRect(0, 0, room.width(), 0), _CENTRED, text)
        if needed.width() <= room.width() and needed.height() <= room.height():
            return FittedText(text, trial)
        if points <= _SMALLEST_POINTS and letter_spacing:
            return fit_text(text, font, room)
        if points <= _SMALLEST_POINTS:
            return FittedText(metrics.elidedText(text, Qt.TextElideMode.ElideRight, room.width()), trial)
        points = max(_SMALLEST_POINTS, int(points * 0.9))
