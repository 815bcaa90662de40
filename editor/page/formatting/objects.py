"""Draws a picture where it stands in the text, and a labelled tag for any other object."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QBuffer, QByteArray, QObject, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QImage,
    QImageReader,
    QPainter,
    QPyTextObject,
    QTextDocument,
    QTextFormat,
)
from PySide6.QtWidgets import QPlainTextEdit

from editor.files.formatted import Embedded, EmbeddedKind
from editor.page.formatting.formats import Formats
from predictor.translation import tr

_TAG_SCALE, _TAG_PADDING = 0.75, 6
_LARGEST_PICTURE = QSize(520, 280)
"""The page scrolls by lines, so a picture must fit in the view."""
_PIXELS_PER_POINT = 96 / 72
_PICTURES_KEPT = 32
PICTURE_FORMATS = {b"\x89PNG": "png", b"\xff\xd8": "jpeg", b"GIF8": "gif", b"BM": "bmp"}
"""By how their files start. Others, such as SVG, could refer to files outside the document."""


def picture_format(data: bytes) -> str:
    return next((name for start, name in PICTURE_FORMATS.items() if data.startswith(start)), "")


def label(embedded: Embedded) -> str:
    names = {
        EmbeddedKind.PICTURE: tr("Picture"),
        EmbeddedKind.TEXT_BOX: tr("Text box"),
        EmbeddedKind.NOTE: tr("Note"),
        EmbeddedKind.EQUATION: tr("Equation"),
        EmbeddedKind.BREAK: tr("Page break"),
        EmbeddedKind.OTHER: tr("Object"),
    }
    name = names[embedded.kind]
    return tr("{kind}: {text}", kind=name, text=embedded.text) if embedded.text else name


class ObjectPainter(QPyTextObject):
    def __init__(
        self, parent: QObject, page: QPlainTextEdit, formats: Formats, embedded: Sequence[Embedded]
    ) -> None:
        super().__init__(parent)
        self._page, self._formats, self._embedded = page, formats, embedded
        self._image = lru_cache(_PICTURES_KEPT)(_decoded)

    def intrinsicSize(self, document: QTextDocument, _position: int, look: QTextFormat) -> QSizeF:
        embedded = self._find(look)
        if picture_format(embedded.picture):
            size = QSizeF(*embedded.size) * _PIXELS_PER_POINT
            size = QSizeF(self._image(embedded.picture).size()) if size.isEmpty() else size
            largest = QSizeF(_LARGEST_PICTURE).boundedTo(size)
            if not size.isEmpty():
                return size.scaled(largest, Qt.AspectRatioMode.KeepAspectRatio)
        metrics = QFontMetricsF(self._font())
        return QSizeF(metrics.horizontalAdvance(self._tag(embedded)) + 2 * _TAG_PADDING + 4, metrics.height())

    def drawObject(
        self,
        painter: QPainter,
        rect: QRectF | QRect,
        document: QTextDocument,
        _position: int,
        look: QTextFormat,
    ) -> None:
        embedded, palette, rect = self._find(look), self._page.palette(), QRectF(rect)
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if picture_format(embedded.picture) and not (image := self._image(embedded.picture)).isNull():
            painter.fillRect(rect, Qt.GlobalColor.white)  # It was made for paper.
            painter.drawImage(rect, image)
        else:
            painter.setPen(palette.mid().color())
            painter.setBrush(palette.window())
            painter.drawRoundedRect(rect.adjusted(2, 0.5, -2, -0.5), 4, 4)
            painter.setPen(palette.text().color())
            painter.setFont(self._font())
            painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, self._tag(embedded))
        painter.restore()

    def _find(self, look: QTextFormat) -> Embedded:
        number = self._formats.style(look.toCharFormat()).embedded
        return self._embedded[number] if 0 <= number < len(self._embedded) else Embedded(EmbeddedKind.OTHER)

    def _font(self) -> QFont:
        font = self._page.font()
        font.setPointSizeF(font.pointSizeF() * _TAG_SCALE)
        return font

    def _tag(self, embedded: Embedded) -> str:
        """Its tooltip has all of the text."""
        metrics = QFontMetricsF(self._font())
        letters = 18 if embedded.kind is EmbeddedKind.NOTE else 50
        width = letters * metrics.averageCharWidth()
        return metrics.elidedText(label(embedded)[: 4 * letters], Qt.TextElideMode.ElideRight, width)


def _decoded(data: bytes) -> QImage:
    """No larger than a sharp screen needs."""
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer, picture_format(data).encode())
    size = reader.size()
    reader.setScaledSize(
        size.scaled(size.boundedTo(_LARGEST_PICTURE * 2), Qt.AspectRatioMode.KeepAspectRatio)
    )
    return reader.read()
