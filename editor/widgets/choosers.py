"""File dialogs that several features share."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from predictor.translation import tr

_TEXTS = tr("Texts (*.txt *.md *.docx *.html *.htm *.text *.markdown);;All files (*)")


def choose_texts(parent: QWidget, title: str) -> list[str]:
    return QFileDialog.getOpenFileNames(parent, title, str(Path.home()), _TEXTS)[0]
