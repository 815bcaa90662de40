"""A page together with its file and its recovery copy. Nothing here shows a dialog."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from editor.background.waiting import on_a_thread
from editor.background.worker import Worker
from editor.documents.languages import writers_languages
from editor.documents.own_files import as_saved, remember_saved
from editor.files import disk
from editor.files.limits import FileError
from editor.files.line_ends import LineEnds
from editor.files.text_format import TextFormat, decode
from editor.page.typing_area import TypingArea
from editor.recovery.journal import Journal, Origin
from editor.recovery.writer import RecoveryWriter
from editor.settings.store import Settings


class Document(QObject):
    changed = Signal()
    """Its name or format changed, or whether it is saved."""
    saved = Signal()
    discarded = Signal()
    """The writer chose not to keep its unsaved text."""

    def __init__(self, settings: Settings, journal: Journal | None = None) -> None:
        page = TypingArea(settings)
        super().__init__(page)
        self.page, self._settings = page, settings
        self.path: Path | None = None
        self.untitled_name = "Untitled"
        self.format = TextFormat()
        self.chosen_encoding = ""
        self.model = ""
        """Its own model, by name or folder. Empty for the default."""
        self.saving = False
        self._seen = disk.Seen()
        self.recovery = RecoveryWriter(page.lines, self._origin, journal)
        page.modificationChanged.connect(self._modification_changed)

    @property
    def name(self) -> str:
        return disk.shown_name(self.path) if self.path else self.untitled_name

    @property
    def unsaved(self) -> bool:
        return self.page.document().isModified() and not self.blank

    @property
    def blank(self) -> bool:
        return self.path is None and self.page.lines.is_empty()

    @property
    def has_encoding(self) -> bool:
        """Whether it is kept as text, with an encoding and line ends."""
        return isinstance(self.format, TextFormat)

    @property
    def has_been_on_disk(self) -> bool:
        return bool(self._seen.digest)

    def is_file(self, path: Path) -> bool:
        with suppress(OSError):
            return self.path is not None and (self.path == path or self.path.samefile(path))
        return False

    @property
    def known_encodings(self) -> dict[str, str]:
        """The file's encoding, by the digest of its contents."""
        return {self._seen.digest: self.format.encoding}

    def load(
        self,
        path: Path,
        models: Iterable[str],
        encoding: str | None = None,
        known: Mapping[str, str] | None = None,
    ) -> None:
        """With no `encoding`, it is detected, unless these very contents are `known` or were saved here.

        `models` are those that the writer uses, whose languages tell which code pages to expect.
        """
        lines, self.format, seen = self._read(path, encoding, known or {}, models)
        self.chosen_encoding = encoding or ""
        self.page.lines.load(lines)
        self.page.move_caret(0)
        self._agree_with(path, seen)

    def save(
        self,
        worker: Worker,
        path: Path,
        text_format: TextFormat,
        then: Callable[[FileError | None], object],
        *,
        overwrite: bool,
    ) -> None:
        """Starts saving the text as it is now. Unless told to `overwrite`, it spares another's changes."""
        self.page.finish_composing()
        lines, edits, seen = list(self.page.lines.all), self.page.lines.edits, self._seen
        recovered = self.recovery.catch_up()

        def write() -> disk.Seen | FileError:
            try:
                data = text_format.encode(lines)
                # Otherwise a crash just after the save would bring back a copy older than the file.
                recovered.result()
                if not overwrite:
                    disk.check_unchanged(path, seen)
                disk.write(path, data)
                return disk.Seen(disk.digest(data), disk.stamp(path))
            except FileError as error:
                return error
            except Exception as error:  # Its message may quote the text, so only its kind is told.
                return FileError(f"Something went wrong in Foreword ({type(error).__name__}).")

        def conclude(outcome: disk.Seen | FileError) -> None:
            self.saving = False
            if isinstance(outcome, FileError):
                then(outcome)
                return
            self.format = text_format
            remember_saved(self._settings, path, outcome.stamp, text_format.encoding)
            self.chosen_encoding = self.chosen_encoding and text_format.encoding
            self._agree_with(path, outcome, edited_since=edits != self.page.lines.edits)
            self.saved.emit()
            then(None)

        self.saving = True
        worker.submit(write, conclude)

    def restore(self, origin: Origin, lines: list[str]) -> None:
        """Takes text from a recovery copy. It stays unsaved, unless the file has the same text."""
        path = self.path = Path(origin.path) if origin.path else None
        self.format = TextFormat(origin.encoding, origin.bom, LineEnds(origin.line_end))
        self._seen = disk.Seen(origin.digest)
        self.page.lines.load(lines, modified=True)
        self.recovery.note_restored()
        if path:
            with suppress(FileError):
                saved, self.format, seen = self._read(path, origin.encoding, {}, ())
                if saved == lines:
                    self._agree_with(path, seen)
        self.changed.emit()

    def look_at_disk(self, worker: Worker, tell: Callable[[FileError | None], object]) -> None:
        """Tells, once for each change, if another program has changed, deleted or created the file.

        It tells `None` when a file that had gone is back as it was.
        """
        path, seen = self.path, self._seen
        if path is None or self.saving:
            return

        def look() -> tuple[disk.Seen, FileError | None]:
            now = seen._replace(stamp=disk.stamp(path))
            try:
                if now != seen:
                    disk.check_unchanged(path, seen)
            except FileError as error:
                return now, error
            return now, None

        def conclude(outcome: tuple[disk.Seen, FileError | None]) -> None:
            if self._seen == seen:
                self._seen, error = outcome
                if error or (self._seen.stamp and not seen.stamp):
                    tell(error)

        worker.submit(look, conclude)

    def _read(
        self, path: Path, encoding: str | None, known: Mapping[str, str], models: Iterable[str]
    ) -> tuple[list[str], TextFormat, disk.Seen]:
        saved = as_saved(self._settings, path)

        def read() -> tuple[list[str], TextFormat, disk.Seen]:
            stamp = disk.stamp(path)
            limited = stamp not in saved or encoding not in (None, saved[stamp])
            data = disk.read(path, limited=limited)
            digest = disk.digest(data)
            settled = encoding or known.get(digest) or saved.get(stamp)
            languages = () if settled else writers_languages(models)
            return *decode(data, settled, languages, limited=limited), disk.Seen(digest, stamp)

        return on_a_thread(read)

    def _agree_with(self, path: Path, seen: disk.Seen, *, edited_since: bool = False) -> None:
        self.path, self._seen = path, seen
        # Clearing it first makes Qt forget which earlier state Undo could reach as the saved one.
        self.page.document().setModified(False)
        self.page.document().setModified(edited_since)
        self.recovery.update()
        self.changed.emit()

    def _modification_changed(self) -> None:
        self.recovery.update_soon()
        self.changed.emit()

    def _origin(self) -> Origin | None:
        if not self.unsaved:
            return None
        kind = self.format
        return Origin(str(self.path or ""), self._seen.digest, kind.encoding, kind.bom, kind.line_ends.usual)
