"""The bar as the assistant's host."""

from typing import Any, cast

from PySide6.QtWidgets import QApplication, QWidget

from editor.assist.host import Host
from editor.assist.neural.switch import LARGER_OFFERED, NEURAL_OFFERED
from editor.assist.suggestions.options import CHIP_KEYS, CHIP_PLACE
from editor.settings.store import Setting, Settings

_FIXED: dict[Setting[Any], object] = {
    CHIP_KEYS: "function",
    CHIP_PLACE: "caret",
    NEURAL_OFFERED: True,
    LARGER_OFFERED: True,
}
"""Other programs have their own uses for digits, the bar has small chips, and offers belong in the editor."""


class BarSettings(Settings):
    """The editor's settings, but for the few that are fixed in other programs."""

    def __init__(self, shared: Settings) -> None:
        super().__init__()
        self._shared = shared
        shared.changed.connect(self.changed)

    def __getitem__[T](self, setting: Setting[T]) -> T:
        return cast(T, _FIXED[setting]) if setting in _FIXED else self._shared[setting]

    def __setitem__[T](self, setting: Setting[T], value: T) -> None:
        self._shared[setting] = value


class BarHost(Host):
    def front_window(self) -> QWidget | None:
        """The bar is never the active window, but is in front for as long as no other of ours is."""
        if QApplication.activePopupWidget() or QApplication.activeWindow() not in (None, self.window):
            return super().front_window()
        return self.window if self.window.isVisible() else None

    def owns(self, widget: QWidget) -> bool:
        while parent := widget.parentWidget():
            widget = parent
        return widget is self.window
