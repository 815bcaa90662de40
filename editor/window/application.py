"""The application object: its name, icon and style, and the files that the system hands to it."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from editor.settings.language import translate_qt
from predictor.paths import RESOURCES


class Application(QApplication):
    file_given = Signal(object)

    def __init__(self, platform: str = "") -> None:
        style = ["-style", "Fusion"]  # The native styles ignore parts of a palette.
        super().__init__([sys.argv[0], *style, *(["-platform", platform] if platform else [])])
        translate_qt(self)
        self.setApplicationName("Foreword")
        self.setApplicationDisplayName("Foreword")
        self.setDesktopFileName("foreword")
        self.setWindowIcon(QIcon(str(RESOURCES / "icons" / "foreword.svg")))

    def event(self, event: QEvent) -> bool:
        """macOS hands over files as events. An event filter would send every key and paint through Python."""
        if isinstance(event, QFileOpenEvent):
            self.file_given.emit(Path(event.file()))
            return True
        return super().event(event)
