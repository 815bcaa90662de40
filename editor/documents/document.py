"""A page together with its file and its recovery copy. Nothing here shows a dialog."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from editor.files import disk
from editor.files.limits import FileError
from editor.files.line_ends import LineEnds
from editor.files.text_format import TextFormat, decode
from editor.page.page import Page
from editor.recovery.journal import Journal, Origin
from editor.recovery.keeper import Keeper
from editor.settings.store import Settings


class Document(QObject):
    changed = Signal()
    """Its name or format changed, or whether it is saved."""
    saved = Signal()
    discarded = Signal()
    """The writer chose not to keep its unsaved text."""

    def __init__(self, settings: Settings, journal: Journal | None = None) -> None:
        page = Page(settings)
        super().__init__(page)
        self.page = page
        self.path: Path | None = None
        self.untitled_name = "Untitled"
        self.format = TextFormat()
        self.chosen_encoding = ""
        self.model = ""
        """Its own model, by name or folder. Empty for the default."""
        self._digest = ""
        self._stamp: tuple[int, int] | None = None
        self.recovery = Keeper(page.lines, self._origin, journal)
        page.modificationChanged.connect(self._modification_changed)

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.untitled_name

    @property
    def unsaved(self) -> bool:
        return self.page.document().isModified() and not self.blank

    @property
    def blank(self) -> bool:
        return self.path is None and self.page.lines.is_empty()

    def is_file(self, path: Path) -> bool:
        with suppress(OSError):
            return self.path is not None and (self.path == path or self.path.samefile(path))
        return False

    def load(self, path: Path, encoding: str | None = None) -> None:
        stamp, data = disk.stamp(path), disk.read(path)
        lines, self.format = decode(data, encoding)
        self.chosen_encoding = encoding or ""
        self.page.lines.load(lines)
        self.page.move_caret(0)
        self._agree_with(path, data, stamp)

    def save(self, path: Path, text_format: TextFormat) -> None:
        data = text_format.encode(self.page.lines.all)
        # Otherwise a crash just after the save would bring back a copy older than the file.
        self.recovery.flush()
        disk.write(path, data)
        self.format = text_format
        self.chosen_encoding = self.chosen_encoding and text_format.encoding
        self._agree_with(path, data, disk.stamp(path))
        self.saved.emit()

    def restore(self, origin: Origin, lines: list[str]) -> None:
        """Takes text from a recovery copy. It stays unsaved, unless the file has the same text."""
        self.path = Path(origin.path) if origin.path else None
        self.format = TextFormat(origin.encoding, origin.bom, LineEnds(origin.line_end))
        self._digest = origin.digest
        self.page.lines.load(lines)
        self.page.document().setModified(True)
        if self.path:
            with suppress(FileError):
                data = disk.read(self.path)
                saved, self.format = decode(data, origin.encoding)
                if saved == lines:
                    self._agree_with(self.path, data, disk.stamp(self.path))
        self.changed.emit()

    def differs_on_disk(self) -> bool:
        """Whether another program has changed, deleted or created the file."""
        return self.path is not None and disk.current_digest(self.path) != self._digest

    def newly_differs_on_disk(self) -> bool:
        """The same, but true only once for each change, and cheap while there is none."""
        if self.path is None or (stamp := disk.stamp(self.path)) == self._stamp:
            return False
        self._stamp = stamp
        return self.differs_on_disk()

    def _agree_with(self, path: Path, data: bytes, stamp: tuple[int, int] | None) -> None:
        self.path, self._digest, self._stamp = path, disk.digest(data), stamp
        self.page.document().setModified(False)
        self.recovery.update()
        self.changed.emit()

    def _modification_changed(self) -> None:
        self.recovery.update_soon()
        self.changed.emit()

    def _origin(self) -> Origin | None:
        if not self.unsaved:
            return None
        kind = self.format
        return Origin(str(self.path or ""), self._digest, kind.encoding, kind.bom, kind.line_ends.usual)
