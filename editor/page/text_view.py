"""How the text is laid out: a readable column in the writer's font, size and spacing."""

from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRect, QSize, Qt, QTimer
from PySide6.QtGui import (
    QFont,
    QFontMetrics,
    QMouseEvent,
    QPalette,
    QResizeEvent,
    QShowEvent,
    QTextCursor,
    QTextDocument,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QFrame, QPlainTextEdit, QWidget

from editor.appearance.options import (
    FONT_FAMILY,
    FONT_SIZE,
    LETTER_SPACING,
    LINE_SPACING,
    WORD_WRAP,
    ZOOM,
    space_letters,
)
from editor.background.waiting import in_slices
from editor.page.spaced_layout import SpacedLayout
from editor.settings.store import Setting, Settings

_COLUMN = "An average line of text holds about this many letters, and is easy to follow."
_LEAST_MARGIN = 20
_TOP_MARGIN = 28
_WHEEL_NOTCH = 120
_MOUSE_EVENTS = {
    QEvent.Type.MouseButtonPress,
    QEvent.Type.MouseButtonRelease,
    QEvent.Type.MouseButtonDblClick,
    QEvent.Type.MouseMove,
}


def zoom(settings: Settings, steps: int) -> None:
    settings[ZOOM] += 10 * steps


class TextView(QPlainTextEdit):
    """Shows text in a centred column."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self._wheel_turn = 0
        self._column_width = self._wrapped_at = 0
        self._follows_caret = False
        # To wrap a viewport of Qt's making, PySide would first set up every widget class.
        viewport = QWidget(autoFillBackground=True)
        viewport.setBackgroundRole(QPalette.ColorRole.Base)
        viewport.setCursor(Qt.CursorShape.IBeamCursor)
        self.setViewport(viewport)
        document = QTextDocument(self)
        self._layout = SpacedLayout(document)
        document.setDocumentLayout(self._layout)
        self.setDocument(document)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.setCursorWidth(2)
        self._restyle()
        settings.changed.connect(self._setting_changed)

    def take_size(self, size: QSize) -> None:
        """Lays out a hidden page now, while it is empty, so that showing it costs nothing more."""
        self.resize(size)
        self.grab(QRect(0, 0, 1, 1))  # Delivers the resize events, which wait while a widget is hidden.

    def ensureCursorVisible(self) -> None:
        """Qt lets the bottom edge cut the caret's line."""
        if self.viewport().rect().contains(self.cursorRect()):
            return
        super().ensureCursorVisible()
        caret = self.cursorRect()
        if caret.bottom() >= self.viewport().height() and caret.top() >= caret.height():
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + bar.singleStep())

    def reveal(self, cursor: QTextCursor) -> None:
        """Scrolls to a place that is out of view, and leaves the caret where it is."""
        self._follows_caret = False
        if not self.viewport().rect().contains(self.cursorRect(cursor)):
            block = cursor.block()
            self.blockBoundingRect(block)  # Lays it out.
            line = block.layout().lineForTextPosition(cursor.positionInBlock())
            self.verticalScrollBar().setValue(block.firstLineNumber() + line.isValid() * line.lineNumber())

    def _setting_changed(self, setting: Setting[Any]) -> None:
        if (
            setting in (FONT_FAMILY, FONT_SIZE, ZOOM, LETTER_SPACING, LINE_SPACING, WORD_WRAP)
            and self.isVisible()
        ):
            for step in in_slices((self._set_type, self._centre, self.ensureCursorVisible)):
                step()

    def _restyle(self) -> None:
        self._set_type()
        self._centre()

    def _set_type(self) -> None:
        """Sets only what has changed, since Qt goes through every line for each. Hidden pages wait."""
        settings = self.settings
        font = QFont(settings[FONT_FAMILY] or QApplication.font().family())
        font.setPointSizeF(settings[FONT_SIZE] * settings[ZOOM] / 100)
        space_letters(font, settings[LETTER_SPACING])
        metrics = QFontMetrics(font)
        padding = round(metrics.height() * (settings[LINE_SPACING] - 100) / 200)
        respaced, self._layout.padding = padding != self._layout.padding, padding
        self._column_width = metrics.horizontalAdvance(_COLUMN)
        self.setFont(font)
        if respaced or font != self.document().defaultFont():
            self.document().setDefaultFont(font)
        self.setTabStopDistance(metrics.horizontalAdvance("0000"))
        self.setLineWrapMode(
            self.LineWrapMode.WidgetWidth if settings[WORD_WRAP] else self.LineWrapMode.NoWrap
        )

    def _centre(self) -> None:
        spare = self.width() - self._column_width if self.settings[WORD_WRAP] else 0
        left = max(_LEAST_MARGIN, spare // 2)
        # The scroll bar takes its room from the margin, so that lines do not rewrap when it appears.
        bar = self.verticalScrollBar()
        right = max(_LEAST_MARGIN, spare - left) - (bar.sizeHint().width() if bar.maximum() else 0)
        margins = self.viewportMargins()
        if (margins.left(), margins.right()) != (left, right):
            self.setViewportMargins(left, _TOP_MARGIN, right, 0)

    def changeEvent(self, event: QEvent) -> None:
        # A new style sheet puts back the font that the page had when it was first shown.
        if event.type() != QEvent.Type.FontChange:
            super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self._restyle()

    def showEvent(self, event: QShowEvent) -> None:
        self._restyle()
        super().showEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._keeps_caret_in_view(event.oldSize()):
            # Later, since a scroll bar may yet appear and lay the text out again.
            self._follows_caret = True
            QTimer.singleShot(0, self, self._back_to_caret)
        self._centre()
        # Qt goes through every line if the width differs from the event's old one.
        size, old = self.viewport().size(), QSize(self._wrapped_at, event.oldSize().height())
        self._wrapped_at = size.width()
        super().resizeEvent(QResizeEvent(size, old))

    def _keeps_caret_in_view(self, old_size: QSize) -> bool:
        return 0 <= self.cursorRect().top() < old_size.height()

    def _back_to_caret(self) -> None:
        if self._follows_caret:
            self.ensureCursorVisible()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
            return
        self._wheel_turn += event.angleDelta().y()
        steps = int(self._wheel_turn / _WHEEL_NOTCH)
        self._wheel_turn -= steps * _WHEEL_NOTCH
        zoom(self.settings, steps)

    def event(self, event: QEvent) -> bool:
        """The margins scroll and place the caret like the text between them."""
        if isinstance(event, QWheelEvent):
            self.wheelEvent(event)
            return True
        if isinstance(event, QMouseEvent) and event.type() in _MOUSE_EVENTS:
            return self.viewportEvent(event)
        return super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() in _MOUSE_EVENTS:
            point = self.on_a_line(self.viewport().mapFromGlobal(event.globalPosition()))
            event = QMouseEvent(
                event.type(),
                point,
                event.globalPosition(),
                event.button(),
                event.buttons(),
                event.modifiers(),
            )
        return super().viewportEvent(event)

    def on_a_line(self, point: QPointF) -> QPointF:
        """Moves a point off the gap between two lines, where Qt would answer with the end of a line."""
        block = self.cursorForPosition(point.toPoint()).block()
        bounds = self.blockBoundingGeometry(block).translated(self.contentOffset())
        layout = block.layout()
        if not bounds.top() - 1 <= point.y() <= bounds.bottom() + 1 or not layout.lineCount():
            return point
        y = point.y() - bounds.top()
        lines = (layout.lineAt(number).rect() for number in range(layout.lineCount()))
        nearest = min(lines, key=lambda line: max(line.top() - y, y - line.bottom()))
        return QPointF(point.x(), bounds.top() + nearest.center().y())
