"""Messages above the page that never take the focus or stop the typing."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QProgressBar, QPushButton, QVBoxLayout, QWidget

from editor.widgets.plain import close_button, plain_label

Actions = Mapping[str, Callable[[], object]]
_MOST_SHOWN = 3
_AROUND_A_BUTTON = 27
"""All notices are as tall as one with a button, so the page stays put when one replaces another."""


class Notice(QFrame):
    dismissed = Signal()

    def __init__(self, text: str, actions: Actions) -> None:
        super().__init__()
        self.text = text
        self.dismissible = True
        label = plain_label(text)
        label.setWordWrap(True)
        label.setMinimumWidth(1)  # A long path must not widen the window.
        label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setMinimumHeight(self.fontMetrics().height() + _AROUND_A_BUTTON)
        row = self._row = QHBoxLayout(self)
        row.setContentsMargins(16, 7, 10, 7)
        row.addWidget(label, stretch=1)
        for name, action in actions.items():
            button = QPushButton(name)
            button.clicked.connect(lambda _checked=False, action=action: action())
            row.addWidget(button)
        self.close_button = close_button("Dismiss message")
        self.close_button.clicked.connect(self.dismissed)
        row.addWidget(self.close_button)

    def show_progress(self, bar: QProgressBar) -> None:
        """The notice then stays until its work ends, since it holds the only way to cancel."""
        bar.setFixedSize(180, 10)
        self._row.insertWidget(1, bar)
        self._row.insertSpacing(2, 8)
        self.dismissible = False
        self.close_button.hide()


class Notices(QWidget):
    focus_freed = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._notices: dict[object, Notice] = {}
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)

    def texts(self) -> list[str]:
        return [notice.text for notice in self._notices.values()]

    def post(self, text: str, actions: Actions | None = None, *, about: object = None) -> Notice:
        """Shows a message until it is dismissed. It replaces an earlier one `about` the same thing."""
        about = about or text
        self.withdraw(about)
        notice = self._notices[about] = Notice(text, actions or {})
        notice.dismissed.connect(lambda: self.withdraw(about))
        self._column.addWidget(notice)
        self._show_newest()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))
        return notice

    def withdraw(self, about: object) -> None:
        if notice := self._notices.pop(about, None):
            had_focus = notice.isAncestorOf(self.window().focusWidget() or self)
            notice.hide()
            notice.deleteLater()
            self._show_newest()
            if had_focus:
                self.focus_freed.emit()

    def dismiss_newest(self) -> None:
        for notice in [notice for notice in self._notices.values() if notice.dismissible][-1:]:
            notice.dismissed.emit()

    def _show_newest(self) -> None:
        for age, notice in enumerate(reversed(self._notices.values())):
            notice.setVisible(age < _MOST_SHOWN or not notice.dismissible)
