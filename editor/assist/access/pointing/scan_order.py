"""Arranges the controls of a window into the rows that a scan visits."""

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

from editor.assist.access.keyboard.board import Board
from editor.assist.access.options import NOT_BY_SWITCH, SCANNED_FIRST
from editor.assist.access.pointing.controls import Control, controls_of
from editor.assist.suggestions.bar import ChipBar
from predictor.translation import tr

Rows = list[list[Control]]
_MENU_GROUP = 5


class _Panel:
    """Stands for the rows of a panel that asks to come first."""


def scan_rows(window: QWidget, text: QWidget | None = None) -> Rows:
    """After any panel come the chips, a dialog's answers, the keyboard, the other controls, and a way out.

    The widget that holds the `text` is left out: the keyboard has keys to move about in it.
    """
    parts: dict[type, Rows] = {
        ChipBar: [],
        QDialogButtonBox: [],
        Board: [],
        QWidget: [],
        QScrollArea: [],
        _Panel: [],
    }
    _collect(window, text, parts)
    rows = [*parts[_Panel], *parts[ChipBar], *_by_line(parts[QDialogButtonBox]), *parts[Board]]
    if window.windowType() == Qt.WindowType.Popup:
        items = [control for row in parts[QWidget] for control in row]
        size = _MENU_GROUP if len(items) > 2 * _MENU_GROUP else 1
        rows += [items[start : start + size] for start in range(0, len(items), size)]
    elif parts[ChipBar] or (text and window.isAncestorOf(text)):
        # One row, since every pass over the keyboard pays for it.
        rows.append([control for row in _by_line(parts[QWidget]) for control in row])
    else:
        rows += _by_line(parts[QWidget]) + _by_line(parts[QScrollArea])
    if window.parentWidget() and not parts[QDialogButtonBox]:
        rows.append([Control(window, window.rect(), tr("Close"), window.close, caption=tr("Close"))])
    return [row for row in rows if row]


def _collect(widget: QWidget, text: QWidget | None, parts: dict[type, Rows], part: type = QWidget) -> None:
    if not widget.isVisible() or widget.property(NOT_BY_SWITCH) or widget is text:
        return
    if isinstance(widget, QMenuBar):  # The keyboard's Menus key stands in for it.
        return
    if widget.property(SCANNED_FIRST):
        inner: dict[type, Rows] = {QWidget: [], QScrollArea: []}
        for piece in widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            _collect(piece, text, inner)
        parts[_Panel] += _by_line(inner[QWidget]) + _by_line(inner[QScrollArea])
        return
    if isinstance(widget, ChipBar | Board):
        rows = [widget.chips] if isinstance(widget, ChipBar) else widget.rows
        parts[type(widget)] += [[control for key in row for control in controls_of(key)] for row in rows]
        return
    if isinstance(widget, QScrollArea) and (inside := widget.widget()):
        _collect(inside, text, parts, QScrollArea)  # Kept apart, so that scrolling does not change the order.
        return
    if isinstance(widget, QDialogButtonBox):
        part = QDialogButtonBox
    controls = controls_of(widget)
    if isinstance(widget, QAbstractItemView):
        controls += [control for bar in widget.findChildren(QScrollBar) for control in controls_of(bar)]
    if controls:
        parts[part].append(controls)
    if not isinstance(widget, QAbstractItemView | QComboBox):
        for child in widget.children():
            if isinstance(child, QWidget) and not child.isWindow():
                _collect(child, text, parts, part)


def _by_line(groups: Rows) -> Rows:
    """Joins single controls that stand side by side. A list or a tab bar stays a row of its own."""
    lines: Rows = []
    joinable = False
    for controls in sorted(groups, key=lambda controls: controls[0].on_screen().center().y()):
        area = controls[0].on_screen()
        if joinable and len(controls) == 1 and area.top() < lines[-1][0].on_screen().center().y():
            lines[-1] = sorted(lines[-1] + controls, key=lambda control: control.on_screen().left())
        else:
            lines.append(controls)
            joinable = len(controls) == 1
    return lines
