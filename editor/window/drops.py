"""Files that are dropped on the window are opened."""

import os
import sys
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QObject, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from editor.background.waiting import when_free
from editor.documents.commands import FileCommands


class FileDrops(QObject):
    def __init__(self, files: FileCommands, parent: QObject) -> None:
        super().__init__(parent)
        self._files = files

    def watch(self, widget: QWidget) -> None:
        widget.setAcceptDrops(True)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return False
        paths = [_local_path(url) for url in event.mimeData().urls() if url.isLocalFile()]
        if not paths:
            return False
        event.setDropAction(Qt.DropAction.CopyAction)  # A move would tell the source to delete the file.
        event.accept()
        if event.type() == QEvent.Type.Drop:
            when_free(self, lambda: self._files.open_all(paths))
        return True


def _local_path(url: QUrl) -> Path:
    if sys.platform == "win32" or url.host():
        return Path(url.toLocalFile())
    # Unlike `toLocalFile`, this keeps a name that is not UTF-8.
    escaped = url.path(QUrl.ComponentFormattingOption.FullyEncoded).encode()
    return Path(os.fsdecode(bytes(QByteArray.fromPercentEncoding(escaped).data())))
