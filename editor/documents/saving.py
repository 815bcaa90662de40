"""Saves on a worker while the writer types on, and asks what to do when a file is in the way."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog

from editor.background.worker import Worker
from editor.documents.document import Document
from editor.documents.session import last_folder, remember_recent
from editor.documents.tabs import Tabs
from editor.files.disk import ChangedError, MissingError, stamp
from editor.files.limits import FileError, check_paragraphs
from editor.files.text_format import TextFormat, UnencodableError
from editor.settings.store import Settings
from editor.widgets.notices import Notices
from editor.widgets.questions import ask

FILTERS = ["Text files (*.txt *.md *.text)", "All files (*)"]


class Saver(QObject):
    saved = Signal()

    def __init__(self, tabs: Tabs, notices: Notices, settings: Settings, worker: Worker) -> None:
        super().__init__(tabs)
        self._tabs, self._notices, self._settings, self._worker = tabs, notices, settings, worker
        self._asked_again: set[Document] = set()
        self._silent = False

    def save(self, document: Document) -> None:
        if document.saving:
            self._asked_again.add(document)
        elif document.path is None:
            self.save_as(document)
        else:
            self._write(document, document.path, document.format, overwrite=False)

    def save_as(self, document: Document) -> None:
        self.finish()
        start = document.path or last_folder(self._tabs, self._settings) / f"{document.name}.txt"
        name, kind = QFileDialog.getSaveFileName(self._tabs, "Save As", str(start), ";;".join(FILTERS))
        if not name:
            return
        path = Path(name)
        # Not every system's dialog adds an ending. Nobody was asked about replacing a file that has one.
        with_ending = Path(f"{path}.txt")
        if kind == FILTERS[0] and not path.suffix[1:].isalnum() and not (stamp(path) or stamp(with_ending)):
            path = with_ending
        if any(other.is_file(path) for other in self._tabs.documents if other is not document):
            self._notices.post(
                f"Nothing was saved: “{path.name}” is open in another tab. Close that first.", about=document
            )
            return
        self._write(document, path, document.format, overwrite=True)

    def finish(self, *, silently: bool = False) -> None:
        """Waits until every save has ended. One that fails `silently` just leaves its text unsaved."""
        self._silent = silently
        self._worker.finish()
        self._silent = False

    def _write(self, document: Document, path: Path, text_format: TextFormat, *, overwrite: bool) -> None:
        ended = partial(self._conclude, document, path, text_format, overwrite=overwrite)
        document.save(self._worker, path, text_format, ended, overwrite=overwrite)

    def _conclude(
        self, document: Document, path: Path, kind: TextFormat, error: FileError | None, *, overwrite: bool
    ) -> None:
        again = document in self._asked_again
        self._asked_again.discard(document)
        if error is None:
            self._notices.withdraw(document)
            remember_recent(self._settings, path)
            self.saved.emit()
            self._check_it_reopens(document, path)
            if again and document.unsaved:
                self.save(document)
        elif not self._silent:
            answer = self._ask_about(error, path, kind)
            if answer == "Save As…":
                self.save_as(document)
            elif answer == "Save as UTF-8":
                self._write(
                    document, path, replace(kind, encoding="utf_8", spellings={}), overwrite=overwrite
                )
            elif answer:
                self._write(document, path, kind, overwrite=True)

    def _check_it_reopens(self, document: Document, path: Path) -> None:
        """Typing is never refused, so it can take a paragraph past the limit."""
        try:
            check_paragraphs(document.page.lines.all)
        except FileError as error:
            text = (
                f"“{path.name}” is saved, but Foreword could not open it again. {error} Split that paragraph."
            )
            self._notices.post(text, about=document)

    def _ask_about(self, error: FileError, path: Path, kind: TextFormat) -> str:
        question = partial(ask, self._tabs)
        if isinstance(error, ChangedError):
            detail = "Overwriting it loses those changes. Save under another name to keep both."
            return question(str(error), detail, "Save As…", danger="Overwrite")
        if isinstance(error, MissingError):
            return question(str(error), "Save it there again?", "Save", "Save As…")
        if isinstance(error, UnencodableError) and kind.encoding != "utf_8":
            return question(str(error), "UTF-8 can hold every character.", "Save as UTF-8")
        return question(f"“{path.name}” was not saved.", f"{error} Your text is still here.", "Save As…")
