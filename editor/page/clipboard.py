"""Copying that keeps no-break spaces, which Qt's own turns into plain ones."""

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QClipboard, QGuiApplication


class CopiedText(QMimeData):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.setText(text)


def hand_over_clipboard() -> None:
    """Call before quitting: Qt crashes if it frees a Python object after the interpreter has gone."""
    clipboard = QGuiApplication.clipboard()
    for mode in (QClipboard.Mode.Clipboard, QClipboard.Mode.Selection):
        if isinstance(data := clipboard.mimeData(mode), CopiedText):
            clipboard.setText(data.text(), mode)
