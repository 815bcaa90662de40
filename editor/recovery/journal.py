"""The recovery file: the text once, then each edit appended, so a key costs the same in any document.

It is JSON lines: a header object, then `[first, removed, lines]` splices applied to an empty list.
For a Word document the lines are paragraphs, and the file as it was opened comes before them, in Base64.
"""

import base64
import json
import os
import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, Self

from PySide6.QtCore import QLockFile

from editor.files.batches import batches, giving_way
from editor.files.formatted import Paragraph, from_json
from editor.files.line_ends import NAMES, is_one_line
from predictor.errors import ForewordError
from predictor.paths import home
from predictor.translation import os_reason, tr

FORMAT_VERSION = 2
_TEXT_VERSION = 1
"""Text is still written in this one, which every release reads."""
_BYTES_A_RECORD = 300_000
SUFFIX = ".jsonl"


class RecoveryError(ForewordError):
    """A recovery file cannot be read. It is left where it is."""


class Splice(NamedTuple):
    """Replaces `removed` lines, from `first` on."""

    first: int
    removed: int
    lines: Sequence[str] | Sequence[Paragraph]


class Origin(NamedTuple):
    """The file that the text belongs to, as it was last seen. An untitled text has no path."""

    path: str
    digest: str
    encoding: str
    bom: bool
    line_end: str
    word_file: bytes = b""
    """The Word document that the paragraphs refer to."""


def folder() -> Path:
    return home() / "recovery"


class Journal:
    """One document's recovery file, and the lock that keeps other running copies away from it."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or folder() / f"{os.urandom(16).hex()}{SUFFIX}"
        self._draft = self.path.with_suffix(".new")
        self.damaged_copy: Path | None = None
        """Made by `read`, if it had to stop early."""
        self._lock = QLockFile(str(self.path.with_suffix(".lock")))
        # Only the system's lock on the file then counts, and that ends with its process.
        self._lock.setStaleLockTime(1)

    @classmethod
    def orphans(cls) -> list[Self]:
        """Takes over each file whose owner is no longer running."""
        try:
            names = {path.stem for path in folder().iterdir() if path.suffix in (SUFFIX, ".new", ".lock")}
            journals = [cls(folder() / f"{name}{SUFFIX}") for name in sorted(names)]
            # On a full or read-only disk, no lock can be taken, and the text must come back all the same.
            free = [journal for journal in journals if journal._lock.tryLock(0) or not _can_write()]
            kept = [journal for journal in free if journal.path.exists()]
        except FileNotFoundError, NotADirectoryError:
            return []
        except OSError as error:
            raise RecoveryError(
                tr("{folder} cannot be read. {reason}.", folder=folder(), reason=os_reason(error))
            ) from None
        for journal in set(free) - set(kept):
            with suppress(OSError):
                journal.delete()
        return kept

    def read(self) -> tuple[Origin, list[Any]]:
        """With lines, or with paragraphs if the origin has a Word file."""
        try:
            with self.path.open("rb") as file:
                header = json.loads(file.readline())
                if header["version"] > FORMAT_VERSION:
                    raise RecoveryError(
                        tr("{path} was written by a newer release of Foreword.", path=self.path)
                    )
                records = islice(file, header.get("word_records", 0))
                word_file = b"".join(base64.b64decode(json.loads(one), validate=True) for one in records)
                lines = self._replay(file)
            origin = Origin(*(header[name] for name in Origin._fields[:-1]))._replace(word_file=word_file)
            if not (_is_sound(origin) and (word_file or all(map(is_one_line, giving_way(lines))))):
                raise ValueError
            return origin, (list(map(from_json, lines)) or [Paragraph()]) if word_file else lines or [""]
        except OSError, ValueError, LookupError, TypeError:
            raise RecoveryError(tr("{path} is damaged or unreadable.", path=self.path)) from None

    def _replay(self, records: Iterable[bytes]) -> list[Any]:
        lines: list[Any] = []
        for record in giving_way(records):
            try:
                first, removed, new = json.loads(record)
            except ValueError:
                if not lines:
                    raise
                if record.endswith(b"\n"):  # Otherwise a crash has only cut the last edit short.
                    self.damaged_copy = Path(shutil.copy(self.path, self.path.with_suffix(".damaged")))
                break
            lines[first : first + removed] = new
        return lines

    def rewrite(self, origin: Origin, lines: Sequence[Any]) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        header: dict[str, Any] = {"version": _TEXT_VERSION, **origin._asdict()}
        data = header.pop("word_file")
        starts = range(0, len(data), _BYTES_A_RECORD)
        if data:
            header |= {"version": FORMAT_VERSION, "word_records": len(starts)}
        word_file = (base64.b64encode(data[start : start + _BYTES_A_RECORD]).decode() for start in starts)
        sizes = [paragraph.text for paragraph in giving_way(lines)] if data else lines
        text = (Splice(part.start, 0, lines[part]) for part in batches(sizes))
        try:
            _write(self._draft, "wb", chain([header], word_file, text))
            self._draft.replace(self.path)
        finally:
            self._draft.unlink(missing_ok=True)

    def append(self, splices: Iterable[Splice]) -> None:
        _write(self.path, "r+b", splices)  # Fails if the file has gone: edits alone are of no use.

    def delete(self) -> None:
        self._draft.unlink(missing_ok=True)
        self.path.unlink(missing_ok=True)
        self.release()

    def release(self) -> None:
        self._lock.unlock()


def _is_sound(origin: Origin) -> bool:
    """May also raise an error, for a field of the wrong type or an unknown encoding."""
    "".encode(origin.encoding)
    return b"\0" not in os.fsencode(origin.path) and type(origin.bom) is bool and origin.line_end in NAMES


def _can_write() -> bool:
    probe = QLockFile(str(folder() / f"{os.urandom(16).hex()}.lock"))
    can_write = probe.tryLock(0)
    probe.unlock()
    return can_write


def _write(path: Path, mode: str, records: Iterable[object]) -> None:
    with open(path, mode, opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.seek(0, os.SEEK_END)
        for record in giving_way(records):
            file.write(json.dumps(record, ensure_ascii=False).encode("utf-8", "surrogatepass") + b"\n")
        file.flush()
        os.fsync(file.fileno())
