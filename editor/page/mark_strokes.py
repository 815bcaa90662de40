"""Draws a wave under a misspelling, and dashes under a doubtful word. Shape alone tells them apart."""

from collections.abc import Iterable

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QWidget

_RED_ON_LIGHT, _RED_ON_DARK = QColor("#c81e1e"), QColor("#ff8a80")
# In font heights.
_WAVE_THICKNESS, _DASH_THICKNESS, _HALF_WAVE, _AMPLITUDE = 0.07, 0.11, 0.16, 0.06


def paint_strokes(viewport: QWidget, strokes: Iterable[tuple[QLineF, bool]], font_height: int) -> None:
    """Each stroke is a level line, and whether its word is only doubtful."""
    palette = viewport.palette()
    red = _RED_ON_DARK if palette.base().color().lightnessF() < 0.5 else _RED_ON_LIGHT
    wave = QPen(red, max(1.5, _WAVE_THICKNESS * font_height))
    dashes = QPen(palette.highlight(), max(2, round(_DASH_THICKNESS * font_height)))
    dashes.setCapStyle(Qt.PenCapStyle.FlatCap)
    dashes.setDashPattern([2.5, 1])
    with QPainter(viewport) as painter:
        for line, is_doubtful in strokes:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, not is_doubtful)
            painter.setPen(dashes if is_doubtful else wave)
            if is_doubtful:
                painter.drawLine(line)
            else:
                painter.drawPolyline(_wave(line, font_height))


def _wave(line: QLineF, font_height: int) -> list[QPointF]:
    steps = max(3, round(line.length() / (_HALF_WAVE * font_height)))
    left, width, y, amplitude = line.x1(), line.dx(), line.y1(), _AMPLITUDE * font_height
    return [QPointF(left + width * step / steps, y + amplitude * (-1) ** step) for step in range(steps + 1)]
