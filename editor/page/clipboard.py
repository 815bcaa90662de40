"""Copying that keeps no-break spaces, which Qt's own turns into plain ones."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QByteArray, QMetaType, QMimeData
from PySide6.QtGui import QClipboard, QGuiApplication
from PySide6.QtWidgets import QTextEdit

_PLAIN_TEXT, HTML_TYPE, MARKDOWN_TYPE = "text/plain", "text/html", "text/markdown"
# Without it, some programs read the HTML in a code page.
_CHARSET = '<meta http-equiv="content-type" content="text/html; charset=utf-8">'


class CopiedText(QMimeData):
    """Each form is made only when it is asked for, since X11 makes a copy at each change of the selection."""

    def __init__(
        self, lines: Callable[[], list[str]], others: Mapping[str, Callable[[], str | bytes]] | None = None
    ) -> None:
        super().__init__()
        self._makers = {_PLAIN_TEXT: lambda: "\n".join(lines()), **(others or {})}

    def formats(self) -> list[str]:
        return list(self._makers)

    def retrieveData(self, mime_type: str, _preferred: QMetaType | QMetaType.Type) -> str | QByteArray | None:
        made = self._makers[mime_type]() if mime_type in self._makers else None
        if isinstance(made, bytes):
            return QByteArray(made)
        return f"{_CHARSET}{made}" if made and mime_type == HTML_TYPE else made


def hand_over_clipboard() -> None:
    """Call before quitting: Qt crashes if it frees a Python object after the interpreter has gone."""
    clipboard = QGuiApplication.clipboard()
    for mode in (QClipboard.Mode.Clipboard, QClipboard.Mode.Selection):
        if not isinstance(data := clipboard.mimeData(mode), CopiedText):
            continue
        is_formatted = data.hasHtml() and not data.hasFormat(MARKDOWN_TYPE)
        html = data.html() if is_formatted and mode == QClipboard.Mode.Clipboard else ""
        clipboard.setText(data.text(), mode)
        if html:  # What a widget copies is Qt's own object.
            carrier = QTextEdit()
            carrier.setHtml(html)
            carrier.selectAll()
            carrier.copy()
