"""Copying that keeps no-break spaces, which Qt's own turns into plain ones."""

from PySide6.QtCore import QMetaType, QMimeData
from PySide6.QtGui import QClipboard, QGuiApplication

_PLAIN_TEXT = "text/plain"


class CopiedText(QMimeData):
    """Joined only when it is asked for, since X11 makes a copy at each change of the selection."""

    def __init__(self, lines: list[str]) -> None:
        super().__init__()
        self._lines = lines

    def formats(self) -> list[str]:
        return [_PLAIN_TEXT]

    def retrieveData(self, mime_type: str, _preferred: QMetaType | QMetaType.Type) -> str | None:
        return "\n".join(self._lines) if mime_type == _PLAIN_TEXT else None


def hand_over_clipboard() -> None:
    """Call before quitting: Qt crashes if it frees a Python object after the interpreter has gone."""
    clipboard = QGuiApplication.clipboard()
    for mode in (QClipboard.Mode.Clipboard, QClipboard.Mode.Selection):
        if isinstance(data := clipboard.mimeData(mode), CopiedText):
            clipboard.setText(data.text(), mode)
