"""Where the bar goes: on a screen, and never over the line that is being written."""

from PySide6.QtCore import QPoint, QRect, QSize

_GAP = 6
_LEAD = 40
"""How far the bar starts before the caret, so that its first chip is under the word."""


def place(size: QSize, screen: QRect, caret: QRect | None, corner: QPoint | None) -> QPoint:
    """At `corner` if there is one, or else under the caret, or else at the foot of the screen."""
    if corner is None:
        corner = QPoint(caret.left() - _LEAD, caret.bottom() + _GAP) if caret else docked(size, screen)
    area = _inside(QRect(corner, size), screen)
    if caret and covers_line(area, caret) and screen.intersects(caret):
        for top in (caret.bottom() + _GAP, caret.top() - _GAP - size.height()):
            if screen.top() <= top <= screen.bottom() - size.height():
                return QPoint(area.left(), top)
    return area.topLeft()


def docked(size: QSize, screen: QRect) -> QPoint:
    return QPoint(screen.center().x() - size.width() // 2, screen.bottom() - size.height() - _GAP)


def covers_line(area: QRect, caret: QRect) -> bool:
    return area.top() <= caret.bottom() and caret.top() <= area.bottom()


def _inside(area: QRect, screen: QRect) -> QRect:
    x = max(screen.left(), min(area.left(), screen.right() + 1 - area.width()))
    y = max(screen.top(), min(area.top(), screen.bottom() + 1 - area.height()))
    return QRect(QPoint(x, y), area.size())
