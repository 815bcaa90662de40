"""Open, save and close, with the questions and messages that go with them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDir
from PySide6.QtWidgets import QFileDialog

from editor.documents.document import Document
from editor.documents.session import RECENT_FILES, remember_recent
from editor.documents.tabs import Tabs
from editor.files.limits import FileError, NotTextError
from editor.files.text_format import TextFormat, UnencodableError
from editor.settings.store import Settings
from editor.widgets.notices import Notices
from editor.widgets.questions import ask

_FILTERS = ["Text files (*.txt *.md *.text)", "All files (*)"]


class FileCommands:
    def __init__(self, tabs: Tabs, notices: Notices, settings: Settings) -> None:
        self._tabs, self._notices, self._settings = tabs, notices, settings

    def choose_and_open(self) -> None:
        filters = ";;".join(reversed(_FILTERS))
        names, _ = QFileDialog.getOpenFileNames(self._tabs, "Open", str(self._folder()), filters)
        self.open_all(map(Path, names))

    def open_all(self, paths: Iterable[Path], *, create: bool = False) -> None:
        for path in paths:
            self.open(path, create=create)

    def open(self, path: Path, encoding: str | None = None, *, create: bool = False) -> None:
        """With `create`, a file that does not exist yet is an empty page that will be saved there."""
        path = path.absolute()
        if document := self._showing(path):
            self._tabs.show_document(document)
            return
        document = Document(self._settings)
        try:
            if create and QDir(str(path.parent)).exists() and not QDir().exists(str(path)):
                document.path = path
            else:
                document.load(path, encoding)
        except FileError as error:
            document.page.deleteLater()
            # Text with many control characters, such as a coloured log, looks binary.
            retry = (
                {"Try as UTF-8": partial(self.open, path, "utf_8")} if isinstance(error, NotTextError) else {}
            )
            self._notices.post(f"“{path.name}” was not opened. {error}", retry, about=path)
            return
        self._notices.withdraw(path)
        self._tabs.add(document)
        remember_recent(self._settings, path)

    def reopen(self, document: Document, encoding: str | None = None) -> None:
        if document.path is None:
            return
        question = f"Read “{document.name}” again, and lose the text that is not saved?"
        if document.unsaved and not ask(self._tabs, question, danger="Reopen"):
            return
        position = document.page.textCursor().position()
        try:
            document.load(document.path, encoding)
        except FileError as error:
            self._notices.post(f"“{document.name}” was not reopened. {error}")
            return
        document.page.move_caret(position)
        self._notices.withdraw(document)

    def save(self, document: Document) -> bool:
        if document.path is None:
            return self.save_as(document)
        if document.differs_on_disk():
            if QDir().exists(str(document.path)):
                question = f"Another program has changed “{document.name}”."
                detail = "Overwriting it loses those changes. Save under another name to keep both."
                answer = ask(self._tabs, question, detail, "Save As…", danger="Overwrite")
            else:
                question = f"“{document.name}” has been deleted or moved."
                answer = ask(self._tabs, question, "Save it there again?", "Save", "Save As…")
            if answer not in ("Overwrite", "Save"):
                return bool(answer) and self.save_as(document)
        return self._write(document, document.path, document.format)

    def save_as(self, document: Document) -> bool:
        start = document.path or self._folder() / f"{document.name}.txt"
        name, _ = QFileDialog.getSaveFileName(self._tabs, "Save As", str(start), ";;".join(_FILTERS))
        return bool(name) and self._write(document, Path(name), document.format)

    def close(self, document: Document) -> None:
        if self._settle(document):
            self._notices.withdraw(document)
            self._tabs.remove(document)

    def close_all(self, *, silently: bool = False) -> bool:
        """Readies every document for quitting. Nothing is discarded unless the answer is yes for all."""
        kept = []
        for document in self._tabs.documents:
            answer = "Keep for Later" if silently else self._settle(document, "Keep for Later")
            if answer == "Keep for Later" and document.unsaved:
                if document.recovery.flush():
                    kept.append(document)
                    continue
                answer = self._settle(document)
            if not answer:
                return False
        for document in self._tabs.documents:
            document.recovery.close(keep=document in kept)
        return True

    def check_disk(self, document: Document) -> None:
        if not document.newly_differs_on_disk():
            return
        if QDir().exists(str(document.path)):
            reload = {"Reload": partial(self.reopen, document)}
            self._notices.post(f"Another program has changed “{document.name}”.", reload, about=document)
        else:
            document.page.document().setModified(True)  # The page now holds the only copy.
            self._notices.post(f"“{document.name}” has been deleted or moved.", about=document)

    def _settle(self, document: Document, *other_answers: str) -> str:
        """Asks what to do with unsaved text, and saves it if told to. Empty means: do not close."""
        if not document.unsaved:
            return "Saved"
        self._tabs.show_document(document)
        detail = "Text that is kept for later comes back when Foreword starts." if other_answers else ""
        question = f"Save the changes to “{document.name}”?"
        answer = ask(self._tabs, question, detail, "Save", *other_answers, danger="Discard")
        if answer == "Discard":
            document.discarded.emit()
        return "" if answer == "Save" and not self.save(document) else answer

    def _write(self, document: Document, path: Path, text_format: TextFormat) -> bool:
        for other in self._tabs.documents:
            other.recovery.update()  # Their timers cannot fire while a slow disk holds up the save.
        try:
            document.save(path, text_format)
        except FileError as error:
            if isinstance(error, UnencodableError) and text_format.encoding != "utf_8":
                unicode = replace(text_format, encoding="utf_8", spellings={})
                answer = ask(self._tabs, str(error), "UTF-8 can hold every character.", "Save as UTF-8")
                return bool(answer) and self._write(document, path, unicode)
            detail = f"{error} Your text is still here."
            answer = ask(self._tabs, f"“{path.name}” was not saved.", detail, "Save As…")
            return bool(answer) and self.save_as(document)
        self._notices.withdraw(document)
        remember_recent(self._settings, path)
        return True

    def _showing(self, path: Path) -> Document | None:
        return next((document for document in self._tabs.documents if document.is_file(path)), None)

    def _folder(self) -> Path:
        last = self._tabs.current.path or next(iter(self._settings[RECENT_FILES]), None)
        return Path(last).parent if last else Path.home()
