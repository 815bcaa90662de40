"""Saves on a worker while the writer types on, and asks what to do when a file is in the way."""

import re
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from editor.background.worker import Worker
from editor.documents.document import Document
from editor.documents.session import last_folder, remember_recent
from editor.documents.tabs import Tabs
from editor.files.contents import Kind, kind_of
from editor.files.disk import ChangedError, MissingError, shown_name, stamp
from editor.files.endings import EndingError, ending, names_format, with_ending
from editor.files.limits import FileError
from editor.files.losses import LossError, Losses
from editor.files.text_format import TextFormat, UnencodableError
from editor.settings.store import Settings
from editor.widgets.menus import literal
from editor.widgets.notices import Notices
from editor.widgets.questions import ask, confirm
from predictor.translation import tr

FILTERS = {
    Kind.PLAIN: tr("Plain text ({endings})", endings="*.txt *.text"),
    Kind.WORD: tr("Word documents ({endings})", endings="*.docx"),
    Kind.MARKDOWN: tr("Markdown ({endings})", endings="*.md *.markdown"),
    None: tr("All files ({endings})", endings="*"),
}


class _Remedy(Enum):
    """What to do about a save that failed."""

    SAVE_AS = auto()
    AS_UTF_8 = auto()
    OWN_ENDING = auto()
    OVERWRITE = auto()


_SAVE_AS = {_Remedy.SAVE_AS: tr("Save As…")}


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

    def save_as(self, document: Document, kind: Kind | None = None) -> None:
        """`kind` is the one to suggest, if not the document's own."""
        self.finish()
        start = document.path or last_folder(self._tabs, self._settings) / first_words(document)
        if kind or not document.path:
            start = with_ending(start, (kind or document.kind).ending)
        self._choose_and_save(document, start)

    def _choose_and_save(self, document: Document, start: Path) -> None:
        filters, first = ";;".join(FILTERS.values()), FILTERS[kind_of(start)]
        name, chosen = QFileDialog.getSaveFileName(self._tabs, tr("Save As"), str(start), filters, first)
        if not name:
            return
        path, kind = Path(name), next((kind for kind, text in FILTERS.items() if text == chosen), None)
        # Not every system's dialog adds an ending, or changes the suggested one along with the kind.
        is_stale = chosen != first and ending(path) == ending(start)
        if document.kind is Kind.WORD and not ending(path):
            kind = kind or Kind.WORD
        if kind and (is_stale or not (names_format(path) if kind is Kind.WORD else ending(path))):
            fitting = with_ending(path, kind.ending)
            if kind is Kind.PLAIN and not is_stale and (stamp(path) or stamp(fitting)):
                fitting = path
            elif stamp(fitting) and not may_replace(self._tabs, fitting):
                return
            path = fitting
        self._save_under(document, path)

    def _save_under(self, document: Document, path: Path) -> None:
        if any(other.is_file(path) for other in self._tabs.documents if other is not document):
            self._notices.post(
                tr(
                    "Nothing was saved: “{name}” is open in another tab. Close that first.",
                    name=shown_name(path),
                ),
                about=document,
            )
            return
        self._write(document, path, document.format, overwrite=True)

    def finish(self, *, silently: bool = False) -> None:
        """Waits until every save has ended. One that fails `silently` just leaves its text unsaved."""
        self._silent = silently
        self._worker.finish()
        self._silent = False

    def _write(
        self,
        document: Document,
        path: Path,
        text_format: TextFormat,
        *,
        overwrite: bool,
        may_lose: Losses | None = None,
    ) -> None:
        ended = partial(self._conclude, document, path, text_format, overwrite=overwrite, may_lose=may_lose)
        document.save(
            self._worker, path, text_format, ended, overwrite=overwrite, may_lose=may_lose or Losses()
        )

    def _conclude(
        self,
        document: Document,
        path: Path,
        kind: TextFormat,
        error: FileError | None,
        *,
        overwrite: bool,
        may_lose: Losses | None,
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
            self._offer_own_ending(document, path, error)
        elif isinstance(error, LossError):
            answer = self._ask_about_loss(document, path, error)
            if answer is _Remedy.SAVE_AS:
                self.save_as(document, document.kind)
            elif answer:
                self._write(document, path, kind, overwrite=overwrite, may_lose=error.losses)
        else:
            answer = self._ask_about(error, path, kind)
            if answer is _Remedy.SAVE_AS:
                self.save_as(document)
            elif answer is _Remedy.AS_UTF_8:
                self._write(
                    document, path, replace(kind, encoding="utf_8", spellings={}), overwrite=overwrite
                )
            elif answer is _Remedy.OVERWRITE:
                self._write(document, path, kind, overwrite=True, may_lose=may_lose)

    def _ask_about_loss(self, document: Document, path: Path, error: LossError) -> _Remedy | None:
        if kind_of(path) is document.kind:
            question = tr(
                "Your edits have removed more than text. Save “{name}” all the same?", name=shown_name(path)
            )
            detail = tr("It would lose: {things}. Undo can still bring them back.", things=error)
        else:
            question = tr("“{name}” cannot hold all that this document has.", name=shown_name(path))
            detail = tr("Your words are saved, but it would lose: {things}.", things=error)
        labels = {_Remedy.OVERWRITE: tr("Save Without Them")} | _SAVE_AS
        return ask(self._tabs, question, detail, labels, danger=_Remedy.OVERWRITE)

    def _offer_own_ending(self, document: Document, path: Path, error: EndingError) -> None:
        fitting, name = with_ending(path, document.kind.ending), shown_name(path)
        # Replacing a file takes the dialog, which asks first.
        label = literal(tr("Save as “{name}”", name=shown_name(fitting)))
        direct = {} if stamp(fitting) else {_Remedy.OWN_ENDING: label}
        answer = ask(self._tabs, tr("“{name}” was not saved.", name=name), str(error), direct | _SAVE_AS)
        if answer is _Remedy.OWN_ENDING:
            self._save_under(document, fitting)
        elif answer:
            self._choose_and_save(document, fitting)

    def _ask_about(self, error: FileError, path: Path, kind: TextFormat) -> _Remedy | None:
        if isinstance(error, ChangedError):
            detail = tr("Overwriting it loses those changes. Save under another name to keep both.")
            labels = _SAVE_AS | {_Remedy.OVERWRITE: tr("Overwrite")}
            return ask(self._tabs, str(error), detail, labels, danger=_Remedy.OVERWRITE)
        if isinstance(error, MissingError):
            return ask(
                self._tabs, str(error), tr("Save it there again?"), {_Remedy.OVERWRITE: tr("Save")} | _SAVE_AS
            )
        if isinstance(error, UnencodableError) and kind.encoding != "utf_8":
            return ask(
                self._tabs,
                str(error),
                tr("UTF-8 can hold every character."),
                {_Remedy.AS_UTF_8: tr("Save as UTF-8")},
            )
        return ask(
            self._tabs,
            tr("“{name}” was not saved.", name=shown_name(path)),
            tr("{reason} Your text is still here.", reason=error),
            _SAVE_AS,
        )


def may_replace(parent: QWidget, path: Path) -> bool:
    """For a name that the dialog did not ask about."""
    question = tr("“{name}” already exists. Replace it?", name=shown_name(path))
    return confirm(parent, question, danger=tr("Replace"))


def first_words(document: Document) -> str:
    """A name for a new file, which spares the writer from typing one."""
    opening = document.page.lines.between(0, 200).strip().partition("\n")[0]
    return " ".join(re.findall(r"\w+(?:['’-]\w+)*", opening)[:5])[:50] or document.name
