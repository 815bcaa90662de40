"""Saves on a worker while the writer types on, and asks what to do when a file is in the way."""

from dataclasses import replace
from enum import Enum, auto
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog

from editor.background.worker import Worker
from editor.documents.document import Document
from editor.documents.session import last_folder, remember_recent
from editor.documents.tabs import Tabs
from editor.files.disk import ChangedError, MissingError, shown_name, stamp
from editor.files.endings import EndingError, ending, with_ending
from editor.files.limits import FileError
from editor.files.text_format import TextFormat, UnencodableError
from editor.settings.store import Settings
from editor.widgets.menus import literal
from editor.widgets.notices import Notices
from editor.widgets.questions import ask

FILTERS = ["Text files (*.txt *.md *.text)", "All files (*)"]


class _Remedy(Enum):
    """What to do about a save that failed."""

    SAVE_AS = auto()
    AS_UTF_8 = auto()
    AS_TXT = auto()
    OVERWRITE = auto()


_SAVE_AS = {_Remedy.SAVE_AS: "Save As…"}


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
        self._choose_and_save(document, start)

    def _choose_and_save(self, document: Document, start: Path) -> None:
        name, kind = QFileDialog.getSaveFileName(self._tabs, "Save As", str(start), ";;".join(FILTERS))
        if not name:
            return
        path = Path(name)
        # Not every system's dialog adds an ending. Nobody was asked about replacing a file that has one.
        as_text = Path(f"{path}.txt")
        if kind == FILTERS[0] and not ending(path) and not (stamp(path) or stamp(as_text)):
            path = as_text
        self._save_under(document, path)

    def _save_under(self, document: Document, path: Path) -> None:
        if any(other.is_file(path) for other in self._tabs.documents if other is not document):
            self._notices.post(
                f"Nothing was saved: “{shown_name(path)}” is open in another tab. Close that first.",
                about=document,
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
            if again and document.unsaved:
                self.save(document)
        elif self._silent:
            return
        elif isinstance(error, EndingError):
            self._offer_txt(document, path, error)
        else:
            answer = self._ask_about(error, path, kind)
            if answer is _Remedy.SAVE_AS:
                self.save_as(document)
            elif answer is _Remedy.AS_UTF_8:
                self._write(
                    document, path, replace(kind, encoding="utf_8", spellings={}), overwrite=overwrite
                )
            elif answer is _Remedy.OVERWRITE:
                self._write(document, path, kind, overwrite=True)

    def _offer_txt(self, document: Document, path: Path, error: EndingError) -> None:
        as_text = with_ending(path, ".txt")
        # Replacing a file takes the dialog, which asks first.
        direct = {} if stamp(as_text) else {_Remedy.AS_TXT: literal(f"Save as “{shown_name(as_text)}”")}
        answer = ask(self._tabs, f"“{shown_name(path)}” was not saved.", str(error), direct | _SAVE_AS)
        if answer is _Remedy.AS_TXT:
            self._save_under(document, as_text)
        elif answer:
            self._choose_and_save(document, as_text)

    def _ask_about(self, error: FileError, path: Path, kind: TextFormat) -> _Remedy | None:
        if isinstance(error, ChangedError):
            detail = "Overwriting it loses those changes. Save under another name to keep both."
            labels = _SAVE_AS | {_Remedy.OVERWRITE: "Overwrite"}
            return ask(self._tabs, str(error), detail, labels, danger=_Remedy.OVERWRITE)
        if isinstance(error, MissingError):
            return ask(self._tabs, str(error), "Save it there again?", {_Remedy.OVERWRITE: "Save"} | _SAVE_AS)
        if isinstance(error, UnencodableError) and kind.encoding != "utf_8":
            return ask(
                self._tabs, str(error), "UTF-8 can hold every character.", {_Remedy.AS_UTF_8: "Save as UTF-8"}
            )
        return ask(
            self._tabs, f"“{shown_name(path)}” was not saved.", f"{error} Your text is still here.", _SAVE_AS
        )
