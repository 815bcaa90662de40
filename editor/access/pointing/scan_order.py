"""Arranges the targets of a window into the rows that a scan visits."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QDialogButtonBox,
    QMenuBar,
    QScrollArea,
    QScrollBar,
    QWidget,
)

from editor.access.keyboard.board import Board
from editor.access.options import NOT_BY_SWITCH
from editor.access.pointing.targets import Target, targets_of
from editor.page.page import Page
from editor.suggestions.bar import ChipBar

Rows = list[list[Target]]
_MENU_GROUP = 5


def scan_rows(window: QWidget) -> Rows:
    """Chips come first, then a dialog's answers, the keyboard, the other controls, and a way out."""
    parts: dict[type, Rows] = {ChipBar: [], QDialogButtonBox: [], Board: [], QWidget: [], QScrollArea: []}
    _collect(window, parts)
    rows = [*parts[ChipBar], *_by_line(parts[QDialogButtonBox]), *parts[Board]]
    if window.windowType() == Qt.WindowType.Popup:
        items = [target for row in parts[QWidget] for target in row]
        size = _MENU_GROUP if len(items) > 2 * _MENU_GROUP else 1
        rows += [items[start : start + size] for start in range(0, len(items), size)]
    elif window.findChild(Page):
        # One row, since every pass over the keyboard pays for it.
        rows.append([target for row in _by_line(parts[QWidget]) for target in row])
    else:
        rows += _by_line(parts[QWidget]) + _by_line(parts[QScrollArea])
    if window.parentWidget() and not parts[QDialogButtonBox]:
        rows.append([Target(window, window.rect(), "Close", window.close)])
    return [row for row in rows if row]


def _collect(widget: QWidget, parts: dict[type, Rows], part: type = QWidget) -> None:
    # The keyboard's own keys stand in for the menu bar and for moving about the page.
    if not widget.isVisible() or widget.property(NOT_BY_SWITCH) or isinstance(widget, Page | QMenuBar):
        return
    if isinstance(widget, ChipBar | Board):
        rows = [widget.chips] if isinstance(widget, ChipBar) else widget.rows
        parts[type(widget)] += [[target for key in row for target in targets_of(key)] for row in rows]
        return
    if isinstance(widget, QScrollArea) and (inside := widget.widget()):
        _collect(inside, parts, QScrollArea)  # Kept apart, so that scrolling does not change the order.
        return
    if isinstance(widget, QDialogButtonBox):
        part = QDialogButtonBox
    targets = targets_of(widget)
    if isinstance(widget, QAbstractItemView):
        targets += [target for bar in widget.findChildren(QScrollBar) for target in targets_of(bar)]
    if targets:
        parts[part].append(targets)
    if not isinstance(widget, QAbstractItemView | QComboBox):
        for child in widget.children():
            if isinstance(child, QWidget) and not child.isWindow():
                _collect(child, parts, part)


def _by_line(controls: Rows) -> Rows:
    """Joins single controls that stand side by side. A list or a tab bar stays a row of its own."""
    lines: Rows = []
    joinable = False
    for targets in sorted(controls, key=lambda targets: targets[0].on_screen().center().y()):
        area = targets[0].on_screen()
        if joinable and len(targets) == 1 and area.top() < lines[-1][0].on_screen().center().y():
            lines[-1] = sorted(lines[-1] + targets, key=lambda target: target.on_screen().left())
        else:
            lines.append(targets)
            joinable = len(targets) == 1
    return lines
