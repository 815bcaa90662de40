"""Paints ghost text. It is never part of the document."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

_TAG_SCALE = 0.8
_TAG_PADDING = 7


class Ghost(QWidget):
    """Continues the line if there is room, and otherwise hangs under the caret as a small tag."""

    def __init__(self, page: QPlainTextEdit, caret_font: Callable[[], QFont]) -> None:
        super().__init__(page)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._page, self._caret_font = page, caret_font
        self.text = ""
        self._whole = ""
        self._ends_line = True
        self._inline = True
        self._baseline = 0.0
        self._font = page.font()  # Setting a widget's font has the style sheet applied again.
        self._bar_width = page.verticalScrollBar().sizeHint().width()
        self.hide()
        page.verticalScrollBar().valueChanged.connect(self.place)
        page.horizontalScrollBar().valueChanged.connect(self.place)

    def display(self, text: str, whole: str = "", *, ends_line: bool = True) -> None:
        self.text, self._whole, self._ends_line = text, whole, ends_line
        self.place()

    def place(self) -> None:
        page = self._page
        view = page.viewport().geometry()
        if not self.text or not view.intersects(caret := page.cursorRect().translated(view.topLeft())):
            self.hide()
            return
        font, self._inline = self._caret_font(), False
        if self._ends_line and page.textCursor().block().textDirection() != Qt.LayoutDirection.RightToLeft:
            width = round(QFontMetricsF(font).horizontalAdvance(self.text)) + 2
            self._inline = caret.right() + width < page.width() - self._bar_width
        if self._inline:
            cursor = page.textCursor()
            line = cursor.block().layout().lineForTextPosition(cursor.positionInBlock())
            self._baseline = line.ascent() if line.isValid() else QFontMetricsF(font).ascent()
            self.setGeometry(caret.right(), caret.top(), width, caret.height())
        else:
            font = page.font()
            font.setPointSizeF(font.pointSizeF() * _TAG_SCALE)
            metrics = QFontMetricsF(font)
            width = min(round(metrics.horizontalAdvance(self._whole)) + 2 * _TAG_PADDING + 2, view.width())
            height = round(metrics.height()) + 4
            top = caret.bottom() + 1 if caret.bottom() + height < view.bottom() else caret.top() - height
            self.setGeometry(min(caret.left(), view.right() - width), top, width, height)
        self._font = font
        if self.isHidden():
            self.show()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, metrics = self.palette(), QFontMetricsF(self._font)
        with QPainter(self) as painter:
            painter.setFont(self._font)
            if self._inline:
                painter.setPen(palette.placeholderText().color())
                painter.drawText(QPointF(0, self._baseline), self.text)
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(palette.mid().color())
            painter.setBrush(palette.window())
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            painter.setPen(palette.placeholderText().color())
            text = metrics.elidedText(self._whole, Qt.TextElideMode.ElideRight, self.width() - _TAG_PADDING)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, text)
