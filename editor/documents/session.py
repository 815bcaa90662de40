"""What comes back at the next start: recent files, open documents and unsaved text."""

import os
from pathlib import Path

from editor.background.waiting import in_slices, on_a_thread
from editor.documents.document import Document
from editor.documents.tabs import Tabs
from editor.files.disk import shown_name
from editor.files.encodings import ENCODINGS
from editor.files.limits import FileError
from editor.recovery.journal import Journal, Origin, RecoveryError
from editor.settings.store import Setting, Settings
from editor.widgets.choosers import documents_folder
from editor.widgets.notices import Notices
from predictor.translation import tr

RECENT_FILES: Setting[list[str]] = Setting("session/recent", [])
OPEN_FILES: Setting[dict[str, list[object]]] = Setting("session/open", {})
"""Each path, in the order of the tabs, with its caret position and any encoding chosen by hand."""
KNOWN_ENCODINGS: Setting[dict[str, str]] = Setting("session/encodings", {})
"""Those of the open files, by digest. Detecting them again would take a third of the start."""
CURRENT_FILE = Setting("session/current", "")
_MOST_RECENT = 10


def remember_recent(settings: Settings, path: Path) -> None:
    others = [name for name in settings.latest(RECENT_FILES) if name != str(path)]
    settings[RECENT_FILES] = [str(path), *others][:_MOST_RECENT]


def last_folder(tabs: Tabs, settings: Settings) -> Path:
    last = tabs.current.path or next(iter(settings[RECENT_FILES]), None)
    return Path(last).parent if last else documents_folder()


def remember(tabs: Tabs, settings: Settings) -> None:
    settings[OPEN_FILES] = {
        str(document.path): [document.page.textCursor().position(), document.chosen_encoding]
        for document in tabs.documents
        if document.path and (document.has_been_on_disk or document.unsaved)
    }
    settings[KNOWN_ENCODINGS] = {
        digest: encoding
        for document in tabs.documents
        for digest, encoding in document.known_encodings.items()
        if digest
    }
    settings[CURRENT_FILE] = str(tabs.current.path or "")


def restore(tabs: Tabs, notices: Notices, settings: Settings) -> None:
    recovered = _recover(tabs, notices)
    waiting = list(recovered)
    for name, remembered in in_slices(settings[OPEN_FILES].items()):
        position, encoding = remembered if isinstance(remembered, list) and len(remembered) == 2 else (0, "")
        encoding = encoding if str(encoding) in ENCODINGS else ""
        document = next((found for found in waiting if found.is_file(Path(name))), None)
        if document:
            waiting.remove(document)
            document.chosen_encoding = str(encoding)
        elif not (document := _reopen(Path(name), str(encoding), tabs, notices, settings)):
            continue
        tabs.add(document)
        document.page.move_caret(position if isinstance(position, int) else 0)
    for document in in_slices(waiting):
        tabs.add(document)
        document.page.move_caret(document.page.lines.size)
    unsaved = [document for document in recovered if document.unsaved]
    if unsaved:
        notices.post(
            tr(
                "Unsaved text is back in {names}.",
                names=", ".join(tr("“{name}”", name=one.name) for one in unsaved),
            )
        )
    last_used = [document for document in tabs.documents if str(document.path) == settings[CURRENT_FILE]]
    for document in (unsaved or last_used)[:1]:
        tabs.show_document(document)


def _reopen(path: Path, encoding: str, tabs: Tabs, notices: Notices, settings: Settings) -> Document | None:
    document = tabs.prepare()
    known = {digest: name for digest, name in settings[KNOWN_ENCODINGS].items() if str(name) in ENCODINGS}
    try:
        document.load(path, tabs.models, encoding or None, known)
    except FileError as error:
        document.page.deleteLater()
        notices.post(tr("“{name}” was not reopened. {reason}", name=shown_name(path), reason=error))
        return None
    return document


def _recover(tabs: Tabs, notices: Notices) -> list[Document]:
    documents = []
    try:
        journals = Journal.orphans()
    except RecoveryError as error:
        notices.post(tr("Any text that was kept for later is still there: {reason}", reason=error))
        return []
    for journal in journals:
        try:
            origin, lines = on_a_thread(journal.read)
        except RecoveryError as error:
            journal.release()
            notices.post(tr("A recovery copy was left as it is: {reason}", reason=error))
            continue
        if journal.damaged_copy:
            notices.post(
                tr(
                    "A recovery copy was damaged, and its last edits lost. It is kept as {path}.",
                    path=journal.damaged_copy,
                )
            )
        document = tabs.prepare(journal)
        try:
            document.restore(origin, lines)
        except FileError as error:  # The Word file within it is damaged. Its words can still be had.
            notices.post(tr("A recovery copy came back as plain text. {reason}", reason=error))
            document.restore(Origin("", "", "utf_8", False, os.linesep), [one.text for one in lines])
        documents.append(document)
    return documents
