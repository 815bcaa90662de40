"""One chip: a large button with a suggestion and the key that takes it."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QSizePolicy

from editor.appearance.fitting import LONGEST_LABEL, FittedText, fit_text
from editor.appearance.options import space_letters
from editor.widgets.plain import plain_tip
from predictor.editing.ghost import one_line
from predictor.translation import tr

_WORD_SCALE = 1.45
_LONE_WORD_SCALE = 1.7
_KEY_SCALE = 0.9
_MOST_SPACING = 12  # More would only make long words shrink.
_RADIUS = 10


class Chip(QAbstractButton):
    def __init__(self, key: str, scale: float, letter_spacing: int = 0) -> None:
        super().__init__()
        self.key = key
        """Its name, or nothing for a writer who uses no keyboard."""
        self.neighbours: Sequence[str] = ()
        """The suggestions on the other chips."""
        self.word = ""
        self.best = False
        self._example = ""
        self._is_squeezed = False
        self._letter_spacing = min(letter_spacing, _MOST_SPACING)
        self._word_font, self._key_font = QApplication.font(), QApplication.font()
        # A keystroke changes most chips, so all but the word is painted once and kept.
        self._faces: dict[tuple[object, ...], tuple[QPixmap, QColor]] = {}
        self.set_scale(scale)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the focus in the text.
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setAccessibleName(tr("No suggestion"))
        self.setAccessibleDescription(key)

    def set_scale(self, scale: float, least_height: int = 0) -> None:
        base = max(QApplication.font().pointSizeF(), 10)
        self._word_font.setPointSizeF(base * scale * (_WORD_SCALE if self.key else _LONE_WORD_SCALE))
        trim = min(scale, scale**0.4)  # Large chips give their room to the word.
        self._key_font.setPointSizeF(base * trim * _KEY_SCALE)
        self._key_height = QFontMetrics(self._key_font).height()
        self._word_height = QFontMetrics(self._word_font).height()
        self._padding = round(8 * trim)
        self._height = max(least_height, self._word_height + self._key_height + 2 * self._padding)
        self._top = self._padding - 1 if self.key else (self._height - self._word_height) // 2
        self._fonts = [self._spaced_font(bold=bold) for bold in (False, True)]
        self._metrics = list(map(QFontMetrics, self._fonts))
        self._faces.clear()
        self.updateGeometry()
        self.update()

    def offer(self, word: str, neighbours: Sequence[str], *, best: bool) -> None:
        if self._is_squeezed and neighbours != self.neighbours:
            self.update()  # Other letters may now tell it apart.
        self.neighbours = neighbours
        if (word, best) != (self.word, self.best):
            same_face = (bool(word), best) == (bool(self.word), self.best)
            self.word, self.best = word, best
            self.setAccessibleName(word or tr("No suggestion"))
            self._describe()
            self.update(self._word_area() if same_face else self.rect())

    def explain(self, example: str) -> None:
        """Gives a word that is easily confused a sentence that shows its meaning."""
        if example != self._example:
            self._example = example
            self.setToolTip(plain_tip(example) if example else "")
            self._describe()

    def _describe(self) -> None:
        parts = (tr("Best suggestion") if self.best else "", self.key, self._example)
        self.setAccessibleDescription(", ".join(filter(None, parts)))

    def sizeHint(self) -> QSize:
        return QSize(5 * self._word_height, self._height)

    def changeEvent(self, event: QEvent) -> None:
        self._faces.clear()
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._faces.clear()

    def paintEvent(self, event: QPaintEvent) -> None:
        pointed_at = self.underMouse() or self.isDown()
        state = (bool(self.word), self.best, pointed_at, self.hasFocus(), self.devicePixelRatio())
        if state not in self._faces:
            self._faces[state] = self._face(pointed_at=pointed_at)
        face, ink = self._faces[state]
        text, area, metrics = one_line(self.word), self._word_area(), self._metrics[self.best]
        spare = area.width() - metrics.horizontalAdvance(text[:LONGEST_LABEL])
        self._is_squeezed = spare < 0
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, face)
            painter.setPen(ink)
            if spare < 0:
                self.label().draw(painter, QRectF(area))
            else:
                painter.setFont(self._fonts[self.best])
                painter.drawText(area.left() + spare // 2, self._top + metrics.ascent(), text)

    def _word_area(self) -> QRect:
        if not self.key:
            return self.rect().adjusted(6, 2, -6, -2)
        return QRect(6, self._padding // 2 - 1, self.width() - 12, self._word_height + self._padding)

    def _spaced_font(self, *, bold: bool) -> QFont:
        font = QFont(self._word_font)
        font.setBold(bold)
        space_letters(font, self._letter_spacing)
        return font

    def _face(self, *, pointed_at: bool) -> tuple[QPixmap, QColor]:
        """The chip without its word, and the colour for that."""
        palette = self.palette()
        fill, edge = palette.button().color(), palette.mid().color()
        ink, key_ink = palette.buttonText().color(), palette.placeholderText().color()
        if not self.word:
            fill, edge = palette.window().color(), palette.midlight().color()
        elif self.best:
            fill = palette.highlight().color()
            edge = ink if pointed_at else fill
            ink = key_ink = palette.highlightedText().color()
        elif pointed_at:
            fill, edge = palette.alternateBase().color(), palette.highlight().color()
        face = QPixmap((self.size().toSizeF() * self.devicePixelRatio() + QSizeF(0.49, 0.49)).toSize())
        face.setDevicePixelRatio(self.devicePixelRatio())
        face.fill(palette.window().color())
        with QPainter(face) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            body = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            painter.setPen(edge)
            painter.setBrush(fill)
            painter.drawRoundedRect(body, _RADIUS, _RADIUS)
            if self.hasFocus():
                painter.setPen(QPen(ink, 2))
                painter.drawRoundedRect(body.adjusted(3.5, 3.5, -3.5, -3.5), _RADIUS - 3, _RADIUS - 3)
            line = QRectF(6, self._top + self._word_height, self.width() - 12, self._key_height)
            painter.setPen(key_ink)
            painter.setFont(self._key_font)
            painter.drawText(line, Qt.AlignmentFlag.AlignCenter, self.key)
        return face, ink

    def label(self) -> FittedText:
        """Long suggestions shrink or wrap before they are cut short, since their ends tell them apart."""
        font = QFont(self._word_font)
        font.setBold(self.best)
        others = list(map(one_line, self.neighbours))
        return fit_text(one_line(self.word), font, self._word_area().size(), self._letter_spacing, others)
