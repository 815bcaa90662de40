"""File dialogs that several features share."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from predictor.translation import tr

_TEXTS = tr("Texts (*.txt *.md *.docx *.html *.htm *.text *.markdown);;All files (*)")


def documents_folder() -> Path:
    """Where people look for their files. At a school, it may be the only folder that is kept."""
    name = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(name) if name and Path(name).is_dir() else Path.home()


def choose_texts(parent: QWidget, title: str) -> list[str]:
    return QFileDialog.getOpenFileNames(parent, title, str(documents_folder()), _TEXTS)[0]
