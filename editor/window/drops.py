"""Files that are dropped on the window are opened."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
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
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if not paths:
            return False
        event.setDropAction(Qt.DropAction.CopyAction)  # A move would tell the source to delete the file.
        event.accept()
        if event.type() == QEvent.Type.Drop:
            when_free(self, lambda: self._files.open_all(paths))
        return True
