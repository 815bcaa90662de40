"""What can be chosen in a window, where it is, and what choosing it does. Dwell and scanning share this."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFileDialog,
    QFileSystemModel,
    QHeaderView,
    QLineEdit,
    QMenu,
    QMenuBar,
    QPlainTextEdit,
    QStyle,
    QStyleOptionSpinBox,
    QTabBar,
    QTextEdit,
    QWidget,
)

from editor.assist.access.keyboard.key import KeyButton
from editor.assist.access.keyboard.presses import REPEATED
from editor.assist.suggestions.chip import Chip
from editor.background.waiting import when_free
from editor.widgets.menus import without_mnemonic
from predictor.translation import tr


@dataclass(frozen=True)
class Control:
    """One thing that can be chosen: a button, a key, a menu item or a row of a list."""

    widget: QWidget
    area: QRect
    """Within the widget."""
    name: str
    action: Callable[[], object] = field(compare=False)
    repeats: bool = False
    """Whether it is often wanted several times running."""
    caption: str = ""
    """Drawn with the highlight, where the widget does not show what choosing it does."""
    _ancestors: list[QWidget] = field(default_factory=list, compare=False)

    def __post_init__(self) -> None:
        # PySide invalidates a widget that Qt made as soon as the wrapper of an ancestor is freed.
        self._ancestors.extend(ancestors(self.widget))

    def on_screen(self) -> QRect:
        return QRect(self.widget.mapToGlobal(self.area.topLeft()), self.area.size())

    def choose(self) -> None:
        """Deferred: the action may open a dialog, and the caller's timers must run on inside it."""
        when_free(self.widget, self.action)


def ancestors(widget: QWidget) -> Iterator[QWidget]:
    """From its parent up to its window."""
    while not widget.isWindow() and (parent := widget.parentWidget()):
        yield (widget := parent)


def is_text_field(widget: QWidget) -> bool:
    if isinstance(widget.parentWidget(), QAbstractSpinBox | QComboBox):
        return False
    return isinstance(widget, QLineEdit | QPlainTextEdit | QTextEdit) and not widget.isReadOnly()


def click(widget: QWidget, point: QPoint) -> None:
    left, none = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
    for kind, button, held in (
        (QEvent.Type.MouseMove, none, none),
        (QEvent.Type.MouseButtonPress, left, left),
        (QEvent.Type.MouseButtonRelease, left, none),
    ):
        places = QPointF(point), QPointF(widget.mapToGlobal(point))
        QApplication.postEvent(
            widget, QMouseEvent(kind, *places, button, held, Qt.KeyboardModifier.NoModifier)
        )


def controls_of(widget: QWidget) -> list[Control]:
    """The parts of one control: a button has one, a menu or a list has many, and a label none."""
    return list(_parts(widget)) if widget.isVisible() and widget.isEnabled() else []


def control_at(point: QPoint) -> Control | None:
    """The control at a point of the screen."""
    under = QApplication.widgetAt(point)
    widgets = [under, *ancestors(under)] if under else []
    controls = (control for widget in widgets for control in controls_of(widget))
    return next((control for control in controls if control.on_screen().contains(point)), None)


def _parts(widget: QWidget) -> Iterator[Control]:
    whole, name = widget.rect(), widget.accessibleName()
    match widget:
        case Chip():
            if widget.word:
                yield Control(widget, whole, widget.word, widget.click)
        case KeyButton():
            yield Control(widget, whole, name, widget.click, widget.key in REPEATED)
        case QAbstractButton():
            yield Control(
                widget, whole, name or without_mnemonic(widget.text()) or widget.toolTip(), widget.click
            )
        case QComboBox():
            yield Control(widget, whole, name or widget.currentText(), widget.showPopup)
        case QAbstractSpinBox():
            yield from _steppers(widget)
        case QTabBar():
            for index in range(widget.count()):
                show = partial(widget.setCurrentIndex, index)
                yield Control(widget, widget.tabRect(index), without_mnemonic(widget.tabText(index)), show)
        case QMenu() | QMenuBar():
            for action in widget.actions():
                if action.isVisible() and action.isEnabled() and not action.isSeparator():
                    pick = partial(_pick, widget, action)
                    yield Control(
                        widget, widget.actionGeometry(action), without_mnemonic(action.text()), pick
                    )
        case QAbstractSlider():
            yield from _halves(widget)
        case QAbstractItemView() if not isinstance(widget, QHeaderView):
            yield from _items_in_view(widget)
        case QLineEdit() | QPlainTextEdit() | QTextEdit() if is_text_field(widget):
            yield Control(widget, whole, name or tr("Text field"), widget.setFocus)


def _pick(menu: QMenu | QMenuBar, action: QAction) -> None:
    menu.setActiveAction(action)  # This alone opens a submenu.
    if QApplication.activePopupWidget() is menu:
        enter = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier)
        QApplication.postEvent(menu, enter)


def _steppers(box: QAbstractSpinBox) -> Iterator[Control]:
    option = QStyleOptionSpinBox()
    box.initStyleOption(option)
    for part, name, step in (
        (QStyle.SubControl.SC_SpinBoxDown, tr("{name}, less", name=box.accessibleName()), box.stepDown),
        (QStyle.SubControl.SC_SpinBoxUp, tr("{name}, more", name=box.accessibleName()), box.stepUp),
    ):
        area = box.style().subControlRect(QStyle.ComplexControl.CC_SpinBox, option, part, box)
        yield Control(box, area, name, step, repeats=True)


def _halves(slider: QAbstractSlider) -> Iterator[Control]:
    if slider.orientation() == Qt.Orientation.Vertical:
        first = QRect(0, 0, slider.width(), slider.height() // 2)
        second = first.translated(0, first.height())
    else:
        first = QRect(0, 0, slider.width() // 2, slider.height())
        second = first.translated(first.width(), 0)
    for area, name, action in (
        (first, tr("Scroll back"), QAbstractSlider.SliderAction.SliderPageStepSub),
        (second, tr("Scroll on"), QAbstractSlider.SliderAction.SliderPageStepAdd),
    ):
        yield Control(slider, area, name, partial(slider.triggerAction, action), repeats=True)


def _take_item(view: QAbstractItemView, point: QPoint) -> None:
    """Neither dwell nor a switch can double-click, so choosing a folder opens it."""
    dialog, files, index = view.window(), view.model(), view.indexAt(point)
    if isinstance(dialog, QFileDialog) and isinstance(files, QFileSystemModel) and files.isDir(index):
        dialog.setDirectory(files.filePath(index))
    else:
        view.setFocus()  # As a real click would. Only then does a file dialog show the chosen name.
        click(view.viewport(), point)


def _items_in_view(view: QAbstractItemView) -> Iterator[Control]:
    """Found by probing, so a list of any length costs what its visible part does."""
    port = view.viewport()
    seen: set[int] = set()
    x = 12
    while x < port.width():
        right, y = x, 4
        while y < port.height():
            index: QModelIndex = view.indexAt(QPoint(x, y))
            area = view.visualRect(index) & port.rect()
            right, y = max(right, area.right()), max(y, area.bottom()) + 6
            if index.isValid() and index.row() not in seen and not area.isEmpty():
                seen.add(index.row())
                yield Control(port, area, str(index.data() or ""), partial(_take_item, view, area.center()))
        x = right + 24
