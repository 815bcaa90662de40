"""The frame around what is about to be chosen, with the progress of a dwell."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

_OUTSET = 3
_BAR = 8


class _Highlight(QWidget):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.progress = 0.0
        self.caption = ""

    def paintEvent(self, event: QPaintEvent) -> None:
        """Everything is the text's colour on a halo of the page's, so it shows on any ground."""
        ink, halo = self.palette().text(), self.palette().base()
        body = QRectF(self.rect()).adjusted(2, 2, -2, -2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for brush, extra in ((halo, 4), (ink, 0)):
                painter.setPen(QPen(brush, 4 + extra))
                painter.drawRoundedRect(body, 9, 9)
                if self.progress:
                    # From the middle outwards, so that it does not draw the gaze off the control.
                    thickness = min(_BAR, body.height() / 8)
                    middle = QPointF(body.center().x(), body.bottom() - 4 - thickness / 2)
                    reach = QPointF(self.progress * max(2, body.width() / 2 - 10), 0)
                    painter.setPen(QPen(brush, thickness + extra, c=Qt.PenCapStyle.RoundCap))
                    painter.drawLine(middle - reach, middle + reach)
            if self.caption:
                tag = QRectF(self.fontMetrics().boundingRect(self.caption)).adjusted(-14, -6, 14, 6)
                tag.moveCenter(body.center())
                tag.moveBottom(body.bottom())
                painter.setPen(QPen(halo, 2))
                painter.setBrush(ink)
                painter.drawRoundedRect(tag, 6, 6)
                painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, self.caption)


class Marker:
    """Shows the highlight in whichever window it belongs to."""

    def __init__(self) -> None:
        self._frame: _Highlight | None = None

    def show(self, window: QWidget, on_screen: QRect, *, progress: float = 0, caption: str = "") -> None:
        frame = self._frame
        if frame is None or not isValid(frame) or frame.parentWidget() is not window:
            self.hide()
            frame = self._frame = _Highlight(window)
        area = QRect(window.mapFromGlobal(on_screen.topLeft()), on_screen.size())
        area = area.adjusted(-_OUTSET, -_OUTSET, _OUTSET, _OUTSET) & window.rect()
        if frame.isHidden() or (area, progress, caption) != (frame.geometry(), frame.progress, frame.caption):
            frame.progress, frame.caption = progress, caption
            frame.setGeometry(area)
            frame.raise_()
            frame.show()
            frame.update()

    def hide(self) -> None:
        if self._frame is not None and isValid(self._frame):
            self._frame.hide()
            self._frame.deleteLater()
        self._frame = None
