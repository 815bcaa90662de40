"""The slim toolbar. It shares the row of the tabs where there is room, and otherwise has its own."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QFrame, QHBoxLayout, QTabWidget, QToolButton, QVBoxLayout

from editor.appearance.icons import icon
from editor.appearance.options import MENU_SIZE, TOOLBAR
from editor.settings.store import Settings
from editor.widgets.menus import without_mnemonic
from predictor.translation import tr

_ICON_SIZE = 18
_LEAST_TABS_WIDTH = 170
_GROUP_GAP = 10


class Toolbar(QFrame):
    def __init__(self, settings: Settings, tabs: QTabWidget, column: QVBoxLayout) -> None:
        """`column` holds the tabs."""
        super().__init__(tabs)
        self.setAccessibleName(tr("Toolbar"))
        self._settings, self._tabs, self._column = settings, tabs, column
        self._icons: dict[QToolButton, str] = {}
        self._labelled: list[QToolButton] = []
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(6, 2, 6, 2)
        self._row.setSpacing(0)

    def fill(
        self, formatting: Sequence[Mapping[str, QAction]], commands: Mapping[str, tuple[str, QAction]]
    ) -> None:
        """The keys name icons. Commands also have a short label."""
        for group in formatting:
            for name, action in group.items():
                self._add(name, action)
            self._row.addSpacing(_GROUP_GAP)
        self._row.addStretch()
        for name, (label, action) in commands.items():
            action.setIconText(label)
            self._labelled.append(self._add(name, action))
        self._tabs.installEventFilter(self)
        self._settings.follow(self._arrange, TOOLBAR, MENU_SIZE)
        self._paint_icons()

    def minimumSizeHint(self) -> QSize:
        """The toolbar shrinks to fit, so it must not stop the window from narrowing."""
        return QSize(1, self.sizeHint().height())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._arrange()
        return False

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._paint_icons()

    def _add(self, name: str, action: QAction) -> QToolButton:
        title = without_mnemonic(action.text())
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{title} ({keys})" if keys else title)
        action.setIconVisibleInMenu(False)
        button = QToolButton()
        button.setObjectName("flat")
        button.setDefaultAction(action)
        button.setAccessibleName(action.iconText())
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # A keyboard has the menus.
        self._icons[button] = name
        self._row.addWidget(button)
        return button

    def _paint_icons(self) -> None:
        for button, name in self._icons.items():
            button.defaultAction().setIcon(icon(name, self.palette().windowText().color()))

    def _arrange(self) -> None:
        width, shown = self._tabs.width(), self._settings[TOOLBAR]
        side = _ICON_SIZE * self._settings[MENU_SIZE] // 100
        self._dress(side, labels=True)
        in_corner = shown and self._row.sizeHint().width() + _LEAST_TABS_WIDTH <= width
        if self._row.sizeHint().width() > width:
            self._dress(side, labels=False)
        if self._row.sizeHint().width() > width:
            self._dress(_ICON_SIZE, labels=False)
        if in_corner and self._tabs.cornerWidget() is not self:
            self._column.removeWidget(self)
            self._tabs.setCornerWidget(self)
        elif not in_corner and self._column.indexOf(self) < 0:
            self._tabs.setCornerWidget(None)  # type: ignore[arg-type]
            self._column.insertWidget(self._column.indexOf(self._tabs), self)
        self.setVisible(shown)

    def _dress(self, side: int, *, labels: bool) -> None:
        style = Qt.ToolButtonStyle
        for button in self._icons:
            button.setIconSize(QSize(side, side))
        for button in self._labelled:
            button.setToolButtonStyle(style.ToolButtonTextBesideIcon if labels else style.ToolButtonIconOnly)
        self._row.invalidate()
