"""Fits a label into a chip or a key."""

from collections.abc import Sequence
from os.path import commonprefix
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QFontMetricsF, QPainter

from editor.appearance.options import space_letters

_SMALLEST_POINTS = 8
_TELLING_LETTERS = 2
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
LONGEST_LABEL = 200


class FittedText(NamedTuple):
    text: str
    font: QFont

    def draw(self, painter: QPainter, area: QRectF) -> None:
        painter.setFont(self.font)
        painter.drawText(area, _CENTRED, self.text)


def fit_text(
    text: str, font: QFont, room: QSize, letter_spacing: int = 0, others: Sequence[str] = ()
) -> FittedText:
    """The text in the largest size up to the font's that fits.

    Only at the smallest is it cut short, and then it keeps the letters that tell it from the `others`.
    """
    whole, text, points = text, text[:LONGEST_LABEL], font.pointSizeF()
    while True:
        trial = QFont(font)
        trial.setPointSizeF(points)
        space_letters(trial, letter_spacing)
        metrics = QFontMetrics(trial)
        # Not rounded, since a fraction of a pixel too much makes the text wrap.
        if QFontMetricsF(trial).horizontalAdvance(text) <= room.width() and metrics.height() <= room.height():
            return FittedText(text, trial)
        needed = metrics.boundingRect(QRect(0, 0, room.width(), 0), _CENTRED, text)
        if needed.width() <= room.width() and needed.height() <= room.height():
            return FittedText(text, trial)
        if points <= _SMALLEST_POINTS and letter_spacing:
            return fit_text(whole, font, room, others=others)
        if points <= _SMALLEST_POINTS:
            return FittedText(_shorten(whole, others, metrics, room.width()), trial)
        points = max(_SMALLEST_POINTS, int(points * 0.9))


def _shorten(text: str, others: Sequence[str], metrics: QFontMetrics, width: int) -> str:
    """Cuts the end, or else the start that it shares: `…ested` and `…esting`, not `inter…` twice."""
    shared = max((len(commonprefix([text, other])) for other in others), default=0)  # noqa: RUF071
    if metrics.horizontalAdvance(text[: shared + _TELLING_LETTERS] + "…") <= width:
        return metrics.elidedText(text[:LONGEST_LABEL], Qt.TextElideMode.ElideRight, width)
    if metrics.horizontalAdvance("…" + text[shared:]) <= width:
        return metrics.elidedText(text[-LONGEST_LABEL:], Qt.TextElideMode.ElideLeft, width)
    rest = ("…" if shared else "") + text[shared : shared + LONGEST_LABEL]
    cut = metrics.elidedText(rest, Qt.TextElideMode.ElideRight, width)
    return cut if cut.startswith(rest[:2]) else rest[:2]  # Qt would rather keep an ellipsis than a letter.
