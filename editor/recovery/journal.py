"""The recovery file: the text once, then each edit appended, so a key costs the same in any document.

It is JSON lines: a header object, then `[first, removed, lines]` splices applied to an empty list.
"""

import codecs
import json
import os
import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple, Self

from PySide6.QtCore import QLockFile

from editor.files.batches import batches, giving_way
from predictor.errors import ForewordError
from predictor.paths import home

FORMAT_VERSION = 1
SUFFIX = ".jsonl"


class RecoveryError(ForewordError):
    """A recovery file cannot be read. It is left where it is."""


class Splice(NamedTuple):
    """Replaces `removed` lines, from `first` on."""

    first: int
    removed: int
    lines: Sequence[str]


class Origin(NamedTuple):
    """The file that the text belongs to, as it was last seen. An untitled text has no path."""

    path: str
    digest: str
    encoding: str
    bom: bool
    line_end: str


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
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            raise RecoveryError(f"{folder()} cannot be read. {error.strerror}.") from None
        for journal in set(free) - set(kept):
            with suppress(OSError):
                journal.delete()
        return kept

    def read(self) -> tuple[Origin, list[str]]:
        try:
            with self.path.open("rb") as file:
                header = json.loads(file.readline())
                if header["version"] > FORMAT_VERSION:
                    raise RecoveryError(f"{self.path} was written by a newer release of Foreword.")
                codecs.lookup(header["encoding"])
                lines = self._replay(file)
            return Origin(*(header[name] for name in Origin._fields)), lines or [""]
        except (OSError, ValueError, LookupError, TypeError):
            raise RecoveryError(f"{self.path} is damaged or unreadable.") from None

    def _replay(self, records: Iterable[bytes]) -> list[str]:
        lines: list[str] = []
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

    def rewrite(self, origin: Origin, lines: Sequence[str]) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        header = {"version": FORMAT_VERSION, **origin._asdict()}
        text = (Splice(part.start, 0, lines[part]) for part in batches(lines))
        try:
            _write(self._draft, "wb", chain([header], text))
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
