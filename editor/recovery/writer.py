"""Keeps one document's recovery file up to date, from a worker thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from editor.background.waiting import wait_for
from editor.page.formatting.paragraphs import Paragraphs
from editor.page.lines import Lines
from editor.recovery.journal import Journal, Origin, Splice
from predictor.translation import os_reason

_DELAY_MS = 250
_RETRY_MS = 1500
_COMPACT_MS = 30_000
"""Appended edits leave deleted text in the file, so this long after one, the file is written afresh."""
_SLACK = 1_000_000
"""How many characters of edits may pile up, beyond the length of the text, before a rewrite."""


class RecoveryWriter(QObject):
    failed = Signal(str)
    _stumbled = Signal(str)

    def __init__(self, lines: Lines, origin: Callable[[], Origin | None], journal: Journal | None) -> None:
        """`origin` gives None while there is nothing unsaved. `journal` is one taken over after a crash."""
        super().__init__(lines)
        self._lines, self._origin = lines, origin
        self._journal = journal or Journal()
        self._on_disk = journal is not None
        self._written: Origin | None = None
        self._splices: list[Splice] = []
        self._room = 0
        self._broken = False
        self._restored_at: int | None = None
        self._closed = False
        self.paused = False
        """While the page is being filled."""
        self._worker = ThreadPoolExecutor(1, "recovery")
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.update)
        self._compaction = QTimer(self, singleShot=True)
        self._compaction.timeout.connect(self._compact)
        self._stumbled.connect(self._retry)
        self._source: Lines | Paragraphs = lines
        self.edits = 0
        """Counts the changes, to formatting too."""
        lines.spliced.connect(self._note)

    @property
    def path(self) -> Path:
        return self._journal.path

    def follow(self, source: Lines | Paragraphs) -> None:
        """From now on it keeps these, since the document has become another kind."""
        if source is not self._source:
            self._source.spliced.disconnect(self._note)
            source.spliced.connect(self._note)
            self._source, self._splices, self._room = source, [], -1
            self.update_soon()

    def note_restored(self) -> None:
        """The text is the file's, so until it is edited it is safe even if nothing can be written."""
        self._restored_at = self.edits

    def update_soon(self) -> None:
        if not self._timer.isActive():  # Steady typing must not put it off.
            self._timer.start(_DELAY_MS)

    def update(self) -> None:
        """Starts writing what has changed, or deleting the file if nothing is unsaved."""
        if self._closed:
            return
        if self._lines.loading or self.paused:  # Part of a text must never replace a whole copy.
            self.update_soon()
            return
        self._timer.stop()
        origin, splices, self._splices = self._origin(), self._splices, []
        self._room -= sum(sum(map(len, splice.lines)) + 20 for splice in splices) if self._written else 0
        if origin is None:
            if self._on_disk:
                self._restored_at = None
                self._worker.submit(self._attempt, self._journal.delete)
        elif origin != self._written or self._room < 0 or self._broken:
            self._room = _SLACK + self._lines.size
            self._compaction.stop()
            self._worker.submit(self._attempt, partial(self._journal.rewrite, origin, list(self._source.all)))
        elif splices:
            self._worker.submit(self._append, splices)
            if not self._compaction.isActive():
                self._compaction.start(_COMPACT_MS)
        self._written, self._on_disk = origin, origin is not None

    def catch_up(self) -> Future[None]:
        """Is done once the file has the text as it is now."""
        self.update()
        return self._worker.submit(lambda: None)

    def flush(self) -> bool:
        """Waits until the file is up to date, and says whether it is."""
        if not self._closed:
            wait_for(self.catch_up())
        return not self._broken or self._restored_at == self.edits

    def close(self, *, keep: bool) -> None:
        if self._closed:
            return
        if keep and (self._splices or self._compaction.isActive()):
            self._compact()
        elif keep:
            self.update()
        self._closed = True
        wait_for(self._worker.submit(self._attempt, self._journal.release if keep else self._journal.delete))
        self._worker.shutdown()

    def _compact(self) -> None:
        self._room = -1
        self.update()

    def _note(self, first: int, old: list[Any], new: list[Any]) -> None:
        self.edits += 1
        last = self._splices[-1] if self._splices else None
        if last and (last.first, len(last.lines)) == (first, len(old)):
            self._splices[-1] = Splice(first, last.removed, new)
        else:
            self._splices.append(Splice(first, len(old), new))
        self.update_soon()

    def _append(self, splices: list[Splice]) -> None:
        if not self._broken:  # After a lost edit, later ones would land on the wrong lines.
            self._attempt(partial(self._journal.append, splices))

    def _attempt(self, job: Callable[[], None]) -> None:
        try:
            job()
        except OSError as error:
            is_news, self._broken = not self._broken, True
            self._stumbled.emit(f"{os_reason(error)}." if is_news else "")
        else:
            self._broken = False

    def _retry(self, reason: str) -> None:
        self._timer.start(_RETRY_MS)
        if reason:
            self.failed.emit(reason)
