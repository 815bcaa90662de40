"""The toolbar's icons, which take the colour of the text."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QIcon, QImageReader, QPainter, QPixmap

from predictor.paths import RESOURCES

_DRAWN_SIZE = QSize(72, 72)
"""Enough for the largest menus on a dense screen."""


def icon(name: str, colour: QColor) -> QIcon:
    reader = QImageReader(str(RESOURCES / "icons" / f"{name}.svg"))
    reader.setScaledSize(_DRAWN_SIZE)
    picture = QPixmap.fromImage(reader.read())
    with QPainter(picture) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(picture.rect(), colour)
    return QIcon(picture)
