"""One chip: a large button with a suggestion and the key that takes it."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QApplication, QSizePolicy

from predictor.editing.ghost import one_line

_WORD_SCALE = 1.45
_KEY_SCALE = 0.9
_SMALLEST_WORD = 0.6
_RADIUS = 10


class Chip(QAbstractButton):
    def __init__(self, key: str, scale: float) -> None:
        super().__init__()
        self.key = key
        self.word = ""
        self.best = False
        self._word_font, self._key_font = QApplication.font(), QApplication.font()
        base = max(self._word_font.pointSizeF(), 10) * scale
        self._word_font.setPointSizeF(base * _WORD_SCALE)
        self._key_font.setPointSizeF(base * _KEY_SCALE)
        self._key_height = QFontMetrics(self._key_font).height()
        self._word_height = QFontMetrics(self._word_font).height()
        self._padding = round(8 * scale)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the focus in the text.
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setAccessibleName("No suggestion")
        self.setAccessibleDescription(key)

    def offer(self, word: str, *, best: bool) -> None:
        if (word, best) != (self.word, self.best):
            self.word, self.best = word, best
            self.setAccessibleName(word or "No suggestion")
            self.setAccessibleDescription(f"Best suggestion, {self.key}" if best else self.key)
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(5 * self._word_height, self._word_height + self._key_height + 2 * self._padding)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        fill, edge = palette.button().color(), palette.mid().color()
        ink, key_ink = palette.buttonText().color(), palette.placeholderText().color()
        pointed_at = self.underMouse() or self.isDown()
        if not self.word:
            fill, edge = palette.window().color(), palette.midlight().color()
        elif self.best:
            fill = palette.highlight().color()
            edge = ink if pointed_at else fill
            ink = key_ink = palette.highlightedText().color()
        elif pointed_at:
            fill, edge = palette.alternateBase().color(), palette.highlight().color()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            body = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            painter.setPen(edge)
            painter.setBrush(fill)
            painter.drawRoundedRect(body, _RADIUS, _RADIUS)
            if self.hasFocus():
                painter.setPen(QPen(ink, 2))
                painter.drawRoundedRect(body.adjusted(3.5, 3.5, -3.5, -3.5), _RADIUS - 3, _RADIUS - 3)
            line = QRectF(6, self._padding - 1, self.width() - 12, self._word_height)
            painter.setPen(ink)
            self._draw_word(painter, line)
            line.translate(0, self._word_height)
            line.setHeight(self._key_height)
            painter.setPen(key_ink)
            painter.setFont(self._key_font)
            painter.drawText(line, Qt.AlignmentFlag.AlignCenter, self.key)

    def _draw_word(self, painter: QPainter, line: QRectF) -> None:
        """Long suggestions shrink before they are cut short, since their ends tell them apart."""
        font, text = QFont(self._word_font), one_line(self.word)
        font.setBold(self.best)
        width = QFontMetrics(font).horizontalAdvance(text)
        if width > line.width():
            size = font.pointSizeF() * max(_SMALLEST_WORD, 0.95 * line.width() / width)
            font.setPointSizeF(round(2 * size) / 2)
            text = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, int(line.width()))
        painter.setFont(font)
        painter.drawText(line, Qt.AlignmentFlag.AlignCenter, text)
