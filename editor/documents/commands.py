"""Open and close, with the questions and messages that go with them."""

from collections.abc import Iterable
from enum import Enum, auto
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from editor.background.worker import Worker
from editor.documents.document import Document
from editor.documents.saving import FILTERS, Saver
from editor.documents.session import last_folder, remember_recent
from editor.documents.tabs import Tabs
from editor.files.disk import MissingError, shown_name, stamp
from editor.files.limits import FileError, NotTextError
from editor.settings.store import Settings
from editor.widgets.notices import Notices
from editor.widgets.questions import ask, confirm
from predictor.text.encodings import detect_encoding
from predictor.translation import tr


class _Fate(Enum):
    """What becomes of the text of a document that is closed."""

    SAVE = auto()
    KEEP = auto()
    DISCARD = auto()


class FileCommands:
    def __init__(self, tabs: Tabs, notices: Notices, settings: Settings, worker: Worker) -> None:
        self._tabs, self._notices, self._settings, self._worker = tabs, notices, settings, worker
        self.saver = Saver(tabs, notices, settings, worker)

    def choose_and_open(self) -> None:
        folder = last_folder(self._tabs, self._settings)
        filters = ";;".join([FILTERS[None], *(text for kind, text in FILTERS.items() if kind)])
        self._worker.submit(partial(detect_encoding, b"Loads the detector meanwhile.", ()))
        names, _ = QFileDialog.getOpenFileNames(self._tabs, tr("Open"), str(folder), filters)
        self.open_all(map(Path, names))

    def open_all(self, paths: Iterable[Path], *, create: bool = False) -> None:
        for path in paths:
            self.open(path, create=create)

    def open(self, path: Path, encoding: str | None = None, *, create: bool = False) -> None:
        """With `create`, a file that does not exist yet is an empty page that will be saved there."""
        path = path.absolute()
        self.saver.finish()
        if document := self._showing(path):
            self._tabs.show_document(document)
            return
        document = self._tabs.prepare()
        try:
            if create and stamp(path.parent) and not stamp(path):
                document.start_at(path)
            else:
                document.load(path, self._tabs.models, encoding)
        except FileError as error:
            document.page.deleteLater()
            # Text with many control characters, such as a coloured log, looks binary.
            retry = (
                {tr("Try as UTF-8"): partial(self.open, path, "utf_8")}
                if isinstance(error, NotTextError)
                else {}
            )
            self._notices.post(
                tr("“{name}” was not opened. {reason}", name=shown_name(path), reason=error),
                retry,
                about=path,
            )
            return
        self._notices.withdraw(path)
        self._tabs.add(document)
        remember_recent(self._settings, path)
        self._warn_of_unseen(document)

    def _warn_of_unseen(self, document: Document) -> None:
        if document.word_file and (warnings := document.word_file.warnings()):
            self._notices.post(" ".join(warnings), about=document)

    def reopen(self, document: Document, encoding: str | None = None) -> None:
        self.saver.finish()
        if document.path is None:
            return
        question = tr("Read “{name}” again, and lose the text that is not saved?", name=document.name)
        if document.unsaved and not confirm(self._tabs, question, danger=tr("Reopen")):
            return
        position = document.page.textCursor().position()
        try:
            document.load(document.path, self._tabs.models, encoding or document.chosen_encoding or None)
        except FileError as error:
            self._notices.post(tr("“{name}” was not reopened. {reason}", name=document.name, reason=error))
            return
        document.page.move_caret(position)
        self._notices.withdraw(document)
        self._warn_of_unseen(document)

    def close(self, document: Document) -> None:
        self._find_unsaved(document)
        self.saver.finish()
        if answer := self._ask_and_save(document):
            if answer is _Fate.DISCARD:
                document.discarded.emit()
            self.saver.finish()  # A look at the disk may have started meanwhile.
            self._notices.withdraw(document)
            self._tabs.remove(document)

    def close_all(self, *, silently: bool = False) -> bool:
        """Readies every document for quitting. Nothing is discarded unless the answer is yes for all."""
        for document in self._tabs.documents:
            self._find_unsaved(document)
        self.saver.finish(silently=silently)
        kept, discarded = [], []
        for document in self._tabs.documents:
            answer = _Fate.KEEP if silently else self._ask_and_save(document, may_keep=True)
            if answer is _Fate.KEEP and document.unsaved:
                if document.recovery.flush():
                    kept.append(document)
                    continue
                answer = self._ask_and_save(document)
            if not answer:
                return False
            if answer is _Fate.DISCARD:
                discarded.append(document)
        for document in discarded:
            document.discarded.emit()
        for document in self._tabs.documents:
            document.recovery.close(keep=document in kept)
        return True

    def check_disk(self, document: Document) -> None:
        document.look_at_disk(self._worker, partial(self._tell_difference, document))

    def _find_unsaved(self, document: Document) -> None:
        document.page.finish_composing()
        self.check_disk(document)  # If its file has gone, the page holds the only copy.

    def _tell_difference(self, document: Document, difference: FileError | None) -> None:
        if difference is None:
            self._notices.withdraw(document)
        elif isinstance(difference, MissingError):
            document.page.document().setModified(True)  # The page now holds the only copy.
            self._notices.post(str(difference), about=document)
        else:
            self._notices.post(
                str(difference), {tr("Reload"): partial(self.reopen, document)}, about=document
            )

    def _ask_and_save(self, document: Document, *, may_keep: bool = False) -> _Fate | None:
        """Asks what to do with unsaved text, and saves it if told to. None means: do not close."""
        if not document.unsaved:
            return _Fate.SAVE
        self._tabs.show_document(document)
        detail = tr("Text that is kept for later comes back when Foreword starts.") if may_keep else ""
        question = tr("Save the changes to “{name}”?", name=document.name)
        labels = {_Fate.SAVE: tr("Save"), _Fate.KEEP: tr("Keep for Later"), _Fate.DISCARD: tr("Discard")}
        if not may_keep:
            del labels[_Fate.KEEP]
        answer = ask(self._tabs, question, detail, labels, danger=_Fate.DISCARD)
        if answer is _Fate.SAVE:
            self.saver.save(document)
            self.saver.finish()
            return None if document.unsaved else answer
        return answer

    def _showing(self, path: Path) -> Document | None:
        return next((document for document in self._tabs.documents if document.is_file(path)), None)
