"""Messages above the page that never take the focus or stop the typing."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QProgressBar,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from editor.widgets.plain import close_button, plain_label
from predictor.translation import tr

Actions = Mapping[str, Callable[[], object]]
_AROUND_A_BUTTON = 27
"""All notices are as tall as one with a button, so the page stays put when one replaces another."""


class Notice(QFrame):
    dismissed = Signal()
    pinned = Signal()

    def __init__(self, text: str, actions: Actions) -> None:
        super().__init__()
        self.text = text
        self.dismissible = True
        self.set_aside = False
        self.tab: object = None
        """The tab that it goes with when that is closed, if any."""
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
        self.dismiss_all = QToolButton()
        self.dismiss_all.setObjectName("flat")
        row.addWidget(self.dismiss_all)
        self.close_button = close_button(tr("Dismiss message"))
        self.close_button.clicked.connect(self.dismissed)
        row.addWidget(self.close_button)

    def show_progress(self, bar: QProgressBar) -> None:
        """The notice then stays until its work ends, since it holds the only way to cancel."""
        bar.setFixedSize(120, 10)
        self._row.insertWidget(1, bar)
        self._row.insertSpacing(2, 8)
        self.dismissible = False
        self.close_button.hide()
        self.pinned.emit()


class Notices(QWidget):
    """Shows work in progress and the newest message. Older messages wait behind it."""

    focus_freed = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._notices: dict[object, Notice] = {}
        self._tabs: set[object] = set()
        self._front: object = None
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
        notice.pinned.connect(self._show_newest)
        notice.dismiss_all.clicked.connect(self._dismiss_all)
        if about in self._tabs:
            notice.tab = about
        elif isinstance(about, str | Path):  # It answers something that was just done in this tab.
            notice.tab = self._front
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
        for notice in self._waiting()[-1:]:
            notice.dismissed.emit()

    def switch_tab(self, tab: object) -> None:
        """Messages `about` other tabs wait until those are in front again."""
        self._tabs.add(tab)
        self._front = tab
        for about, notice in self._notices.items():
            notice.set_aside = about in self._tabs and about is not tab
        self._show_newest()

    def close_tab(self, tab: object, *, was_used: bool) -> None:
        """An unused tab has only made way for a file, so its messages pass to the one in front."""
        self._tabs.discard(tab)
        for about, notice in list(self._notices.items()):
            if notice.tab is tab and (was_used or about is tab):
                self.withdraw(about)
            elif notice.tab is tab:
                notice.tab = self._front

    def _waiting(self) -> list[Notice]:
        return [notice for notice in self._notices.values() if notice.dismissible and not notice.set_aside]

    def _dismiss_all(self) -> None:
        for notice in self._waiting():
            notice.dismissed.emit()

    def _show_newest(self) -> None:
        waiting = self._waiting()
        for notice in self._notices.values():
            notice.setVisible(notice in waiting[-1:] or not notice.dismissible)
            notice.dismiss_all.setText(tr("Dismiss All ({count})", count=len(waiting)))
            notice.dismiss_all.setVisible(notice.dismissible and len(waiting) > 1)
