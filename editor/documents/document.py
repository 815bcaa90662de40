"""A page together with its file and its recovery copy. Nothing here shows a dialog."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QLocale, QObject, Signal

from editor.background.waiting import on_a_thread
from editor.background.worker import Worker
from editor.documents.languages import writers_languages
from editor.documents.own_files import as_saved, remember_saved
from editor.files import disk
from editor.files.contents import Contents, Kind, TextContents, WordContents, convert, decode, kind_of
from editor.files.formatted import portable
from editor.files.limits import FileError
from editor.files.line_ends import LineEnds
from editor.files.losses import LossError, Losses
from editor.files.text_format import TextFormat
from editor.page.formatting.word import WordFormatting
from editor.page.typing_area import TypingArea
from editor.recovery.journal import Journal, Origin
from editor.recovery.writer import RecoveryWriter
from editor.settings.store import Settings
from predictor.collector import collector_paused
from predictor.translation import tr

if TYPE_CHECKING:
    from editor.files.word.file import WordFile


@cache
def _blank() -> WordFile:
    from editor.files.word.blank import blank_document  # Word's format is not needed at start-up.
    from editor.files.word.file import read_word

    is_letter = QLocale.system().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    return read_word(blank_document(is_letter_paper=is_letter))[1]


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
        self.untitled_name = tr("Untitled")
        self.format = TextFormat()
        """How it is saved as text. A Word document has the usual one."""
        self.chosen_encoding = ""
        self.model = ""
        """Its own model, by name or folder. Empty for the default."""
        self.saving = False
        self._seen = disk.Seen()
        self._given_up = Losses()
        """What the writer has agreed that a save may lose."""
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
        return self.kind is not Kind.WORD

    @property
    def kind(self) -> Kind:
        return self.page.formatting.kind

    @property
    def word_file(self) -> WordFile | None:
        formatting = self.page.formatting
        return formatting.file if isinstance(formatting, WordFormatting) else None

    def contents(self) -> Contents:
        """A copy, which any thread may read."""
        if isinstance(formatting := self.page.formatting, WordFormatting):
            return WordContents(list(formatting.paragraphs.all), formatting.file)
        return TextContents(list(self.page.lines.all), self.format, self.kind)

    def become_word(self) -> None:
        """For plain text, which stays as it is, with its undo history."""
        self.format, self.chosen_encoding = TextFormat(), ""
        self.recovery.follow(self.page.format_as_word(_blank()).paragraphs)
        self.changed.emit()

    def start_at(self, path: Path) -> None:
        """For a file that does not exist yet."""
        self.path = path
        self._take_kind(kind_of(path))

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
        contents, seen = self._read(path, encoding, known or {}, models)
        self.chosen_encoding = encoding or ""
        self._show(contents)
        self._take_kind(kind_of(path))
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
        may_lose: Losses,
    ) -> None:
        """Starts saving the text as it is now, as the kind of document that the name calls for.

        Unless told to `overwrite`, it spares another's changes. It stops short of a loss that is not allowed.
        """
        self.page.finish_composing()
        contents, edits, seen, kind = self.contents(), self.recovery.edits, self._seen, kind_of(path)
        if isinstance(contents, TextContents):
            contents = replace(contents, format=text_format)
        allowed = may_lose | self._given_up if kind is self.kind else may_lose
        recovered = self.recovery.catch_up()

        def write() -> disk.Seen | FileError:
            try:
                with collector_paused():
                    converted, losses = convert(contents, kind, _blank)
                    data, more = converted.encode()
                if (losses := losses + more) - allowed:
                    return LossError(losses, losses - allowed)
                # Otherwise a crash just after the save would bring back a copy older than the file.
                recovered.result()
                if not overwrite:
                    disk.check_unchanged(path, seen)
                disk.write(path, data)
                return disk.Seen(disk.digest(data), disk.stamp(path))
            except FileError as error:
                return error
            except Exception as error:  # Its message may quote the text, so only its kind is told.
                return FileError(
                    tr("Something went wrong in Foreword ({error}).", error=type(error).__name__)
                )

        def conclude(outcome: disk.Seen | FileError) -> None:
            self.saving = False
            if isinstance(outcome, FileError):
                then(outcome)
                return
            self.format = text_format
            remember_saved(self._settings, path, outcome.stamp, text_format.encoding)
            self.chosen_encoding = self.chosen_encoding and text_format.encoding
            edited_since, self.path, self._given_up = edits != self.recovery.edits, path, allowed
            self.saved.emit()  # Before a new kind replaces the text, so that what was typed is learnt.
            self._take_kind(kind)
            self._agree_with(path, outcome, edited_since=edited_since)
            then(None)

        self.saving = True
        worker.submit(write, conclude)

    def restore(self, origin: Origin, lines: list[Any]) -> None:
        """Takes text from a recovery copy. It stays unsaved, unless the file has the same text."""
        path = self.path = Path(origin.path) if origin.path else None
        self._seen = disk.Seen(origin.digest)
        contents: Contents
        if origin.word_file:
            from editor.files.word.file import file_behind

            contents = WordContents(lines, on_a_thread(lambda: file_behind(lines, origin.word_file)))
        else:
            kind = Kind.MARKDOWN if kind_of(path) is Kind.MARKDOWN else Kind.PLAIN
            contents = TextContents(
                lines, TextFormat(origin.encoding, origin.bom, LineEnds(origin.line_end)), kind
            )
        self._show(contents, modified=True)
        self.recovery.note_restored()
        if path:
            with suppress(FileError):
                saved, seen = self._read(path, origin.encoding, {}, ())
                self.format = saved.format if isinstance(saved, TextContents) else self.format
                if _visible(saved) == _visible(contents):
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
    ) -> tuple[Contents, disk.Seen]:
        saved = as_saved(self._settings, path)

        def read() -> tuple[Contents, disk.Seen]:
            stamp = disk.stamp(path)
            limited = stamp not in saved or encoding not in (None, saved[stamp])
            data = disk.read(path, limited=limited)
            digest = disk.digest(data)
            settled = encoding or known.get(digest) or saved.get(stamp)
            languages = () if settled else writers_languages(models)
            return decode(path, data, settled, languages, limited=limited), disk.Seen(digest, stamp)

        return on_a_thread(read)

    def _show(self, contents: Contents, *, modified: bool = False) -> None:
        page, self._given_up = self.page, Losses()
        self.format = contents.format if isinstance(contents, TextContents) else TextFormat()
        self.recovery.paused = True
        self.recovery.follow(page.lines)
        page.load(contents, modified=modified)
        if isinstance(page.formatting, WordFormatting):
            self.recovery.follow(page.formatting.paragraphs)
        self.recovery.paused = False

    def _take_kind(self, kind: Kind) -> None:
        """Converts the text that the page has now, which may be more than was saved."""
        if kind is self.kind:
            return
        if Kind.WORD not in (kind, self.kind):
            self.page.format_as_text(kind)
        elif self.kind is Kind.PLAIN:
            self.become_word()
        else:
            contents, position = self.contents(), self.page.textCursor().position()
            self._show(on_a_thread(lambda: convert(contents, kind, _blank))[0], modified=True)
            self.page.move_caret(position)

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
        text, word_file = self.format, self.word_file.data if self.word_file else b""
        return Origin(
            str(self.path or ""), self._seen.digest, text.encoding, text.bom, text.line_ends.usual, word_file
        )


def _visible(contents: Contents) -> object:
    """Equal for a text and the file that it was saved in, whose paragraphs are numbered afresh."""
    if isinstance(contents, TextContents):
        return contents.lines
    return [
        (one.text, portable(one).runs, one.shape.heading, one.shape.marker, one.shape.level)
        for one in contents.paragraphs
    ]
