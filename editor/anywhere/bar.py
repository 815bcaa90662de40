"""The small window over other programs. It never takes the focus."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QCursor, QGuiApplication, QMouseEvent, QScreen
from PySide6.QtWidgets import QApplication, QFrame, QHBoxLayout, QToolButton, QVBoxLayout, QWidget

from editor.anywhere.options import BAR_PLACE
from editor.anywhere.placement import covers_line, docked, place
from editor.assist.access.options import DWELL
from editor.assist.suggestions.bar import ChipBar
from editor.settings.store import Settings
from editor.widgets.plain import plain_label
from predictor.translation import tr

_LOOK = """
Bar { background: palette(window); border: 1px solid palette(placeholder-text); }
Bar > QLabel { color: palette(placeholder-text); padding: 0 3px; }
Bar > QToolButton { border: none; border-radius: 6px; min-width: 30px; min-height: 30px; font-size: 13pt; }
"""
_MESSAGE_WIDTH = 560
_KEYBOARD_WIDTH = 860


class Bar(QFrame):
    """Holds the messages, the chips or the reason for none, and the on-screen keyboard."""

    notices_changed = Signal()

    def __init__(self, settings: Settings) -> None:
        kind = Qt.WindowType
        super().__init__(
            None,
            kind.Tool | kind.FramelessWindowHint | kind.WindowStaysOnTopHint | kind.WindowDoesNotAcceptFocus,
        )
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_MacAlwaysShowToolWindow)
        self.setAttribute(Qt.WidgetAttribute.WA_AlwaysShowToolTips)
        self.setWindowTitle(tr("Suggestions"))
        self.setStyleSheet(_LOOK)
        self._settings = settings
        self._grip: QPoint | None = None
        self._board_share = 0.0
        self.board: QWidget | None = None
        self.reason = plain_label()
        self.reason.setWordWrap(True)
        self.take_back_button = _button("↶", tr("Take back the last suggestion"))
        self.menu_button = _button("⋯", tr("Menu"))
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(1, 1, 1, 1)
        self._column.setSpacing(0)

    def fill(self, notices: QWidget, chips: ChipBar) -> None:
        self._chips, self._notices = chips, notices
        handle = plain_label("⠿")
        handle.setCursor(Qt.CursorShape.SizeAllCursor)
        handle.setToolTip(tr("Drag to move"))
        row = QHBoxLayout()
        row.setContentsMargins(2, 0, 4, 0)
        row.addWidget(handle)
        row.addWidget(chips, stretch=1)
        row.addWidget(self.reason, stretch=1)
        row.addWidget(self.take_back_button)
        row.addWidget(self.menu_button)
        self._column.addLayout(row)
        self._column.addWidget(notices)
        notices.installEventFilter(self)

    def dock(self, board: QWidget, share: float) -> None:
        self.board, self._board_share = board if share else None, share
        if share:
            self._column.insertWidget(1 if self._column.indexOf(self._notices) else 2, board)
        else:
            self._column.removeWidget(board)
        board.setVisible(bool(share))

    def show_at(self, caret: QRect | None, *, follow: bool, has_message: bool) -> None:
        """Unless told to `follow`, it moves only to clear the line, so that chips keep still."""
        corner = self._dragged_to()
        screen = self._screen(corner or (caret.center() if caret else None)).availableGeometry()
        size = self._size_in(screen, has_message=has_message)
        # Someone who points slowly needs targets that keep still.
        is_docked = corner is None and bool(self.board or self._settings[DWELL])
        self._place_notices(above=is_docked)
        if is_docked:
            corner = docked(size, screen)
        is_pointed_at = self.geometry().contains(QCursor.pos())
        is_clear = not caret or not covers_line(QRect(self.pos(), size), caret)
        if corner is None and self.isVisible() and is_clear and (is_pointed_at or not follow):
            corner = self.pos()
        if self._grip is None:
            self.setGeometry(QRect(place(size, screen, caret, corner), size))
        self.show()
        # On X11, no window manager keeps it on top.
        if follow and QGuiApplication.platformName() == "xcb" and not QApplication.activePopupWidget():
            self.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.ChildAdded, QEvent.Type.ChildRemoved):
            self.notices_changed.emit()
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._grip, self._dragged_from = event.position().toPoint(), self.pos()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            self.move(event.globalPosition().toPoint() - self._grip)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_held, self._grip = self._grip is not None, None
        slip = QGuiApplication.styleHints().startDragDistance()
        if was_held and (self.pos() - self._dragged_from).manhattanLength() > slip:
            self._settings[BAR_PLACE] = [self.x(), self.y()]

    def _place_notices(self, *, above: bool) -> None:
        """On the side that is free to grow, so that a message moves no chip or key."""
        if above != (self._column.indexOf(self._notices) == 0):
            self._column.removeWidget(self._notices)
            self._column.insertWidget(0 if above else -1, self._notices)

    def _size_in(self, screen: QRect, *, has_message: bool) -> QSize:
        room = QSize(screen.width() - 120, screen.height() // 3)
        if room != self.property("room"):
            self.setProperty("room", room)
            self._chips.fit(room)
        if self.board:
            self.board.setFixedHeight(round(0.8 * self._board_share * screen.height()))
        self._column.activate()
        least = _KEYBOARD_WIDTH if self.board else _MESSAGE_WIDTH * (has_message or self._chips.isHidden())
        wanted = self._chips.sizeHint().width() * self._chips.isVisibleTo(self) + 90
        width = min(max(wanted, least), screen.width())
        return QSize(width, max(self.heightForWidth(width), self.minimumSizeHint().height()))

    def _dragged_to(self) -> QPoint | None:
        """Not if that screen has been unplugged."""
        match self._settings[BAR_PLACE]:
            case [int(x), int(y)] if QGuiApplication.screenAt(QPoint(x + 20, y + 20)):
                return QPoint(x, y)
        return None

    def _screen(self, point: QPoint | None) -> QScreen:
        near = QCursor.pos() if point is None else point
        return (
            QGuiApplication.screenAt(near) or QGuiApplication.screenAt(near + QPoint(20, 20)) or self.screen()
        )


def _button(symbol: str, name: str) -> QToolButton:
    button = QToolButton()
    button.setText(symbol)
    button.setAccessibleName(name)
    button.setToolTip(name)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return button
