"""Draws the icon in each system's format, and the side panel of the Windows installer."""

import sys
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from installers.product import ICON_SOURCE, ICONS

_SIDE = 1024
_MAC_MARGIN = 57  # Apple's icons fill 824 pixels of 1024.
_PANEL, _PANEL_ICON = (328, 628), 220  # Twice NSIS's size, for dense screens.


def draw_icon(system: str = sys.platform, folder: Path = ICONS) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    if system == "darwin":
        _icon(_SIDE, _MAC_MARGIN).save(folder / "foreword.icns")
        return folder / "foreword.icns"
    panel, icon = Image.new("RGB", _PANEL, "#e4eef9"), _icon(_PANEL_ICON)
    panel.paste(icon, ((panel.width - icon.width) // 2,) * 2, icon)
    panel.save(folder / "panel.bmp")
    _icon(_SIDE).save(folder / "foreword.ico")
    return folder / "foreword.ico"


def _icon(side: int, margin: int = 0) -> Image.Image:
    image = QImage(side, side, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        area = QRectF(image.rect()).adjusted(margin, margin, -margin, -margin)
        QSvgRenderer(str(ICON_SOURCE)).render(painter, area)
    return Image.frombytes("RGBA", (side, side), bytes(image.constBits()))
