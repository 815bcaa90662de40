"""From the pixels in which X11 and Windows report a caret to Qt's scaled coordinates."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QGuiApplication


def from_pixels(rect: QRect) -> QRect | None:
    """None if it is on no screen. Qt keeps each screen's corner where it is, and scales from there."""
    for screen in QGuiApplication.screens():
        corner, scale = screen.geometry().topLeft(), screen.devicePixelRatio()
        if QRect(corner, screen.size() * scale).contains(rect.topLeft()):
            offset = (rect.topLeft() - corner).toPointF() / scale
            return QRectF(corner.toPointF() + offset, rect.size().toSizeF() / scale).toAlignedRect()
    return None
