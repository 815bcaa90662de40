"""Starts and stops the access modes as their settings change."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

if TYPE_CHECKING:
    from editor.window.main import MainWindow


class Access(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
