"""Reading a file, replacing it atomically, and noticing that someone else did."""

import errno
import os
import stat
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QIODevice, QSaveFile

from editor.files.limits import FileError, check_size

_LOST_WRITES = (errno.EIO, errno.ENOSPC, errno.EDQUOT)


class ChangedError(FileError):
    """Another program has changed or created the file."""


class MissingError(FileError):
    """Another program has deleted or moved the file."""


class Seen(NamedTuple):
    """A file as it was last read or written. By default, there was none."""

    digest: str = ""
    stamp: tuple[int, int] | None = None


def digest(data: bytes) -> str:
    import hashlib  # Not needed to start with an empty page.

    return hashlib.sha256(data).hexdigest()


def read(path: Path) -> bytes:
    try:
        status = path.stat()
        _check_ordinary(status)
        check_size(status.st_size)
        return path.read_bytes()
    except OSError as error:
        raise FileError(f"{error.strerror}.") from None


def check_unchanged(path: Path, seen: Seen) -> None:
    """Goes by the contents, since sizes and times can stay the same."""
    try:
        found = digest(read(path))
    except FileError:
        found = ""
    if found != seen.digest:
        if stamp(path):
            raise ChangedError(f"Another program has changed “{path.name}”.")
        raise MissingError(f"“{path.name}” has been deleted or moved.")


def stamp(path: Path) -> tuple[int, int] | None:
    """A cheap hint of whether a file has changed."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


def write(path: Path, data: bytes) -> None:
    """Replaces the file, or the one that it links to, wholly or not at all, keeping its permissions."""
    old = None
    with suppress(OSError):
        old = path.stat()
    if old:
        _check_ordinary(old)
        if not old.st_mode & 0o222 or not os.access(path, os.W_OK):
            raise FileError("The file is read-only.")
    file = QSaveFile(str(path))
    if not (file.open(QIODevice.OpenModeFlag.WriteOnly) and file.write(data) == len(data) and file.flush()):
        raise FileError(f"{file.errorString()}.")
    if old and hasattr(os, "fchown"):
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):  # Only some users may give a file away.
                os.fchown(file.handle(), owner, group)
    try:
        os.fsync(file.handle())  # Qt's commit would wait for the disk while it holds Python's lock.
    except OSError as error:
        if error.errno in _LOST_WRITES:
            raise FileError(f"{error.strerror}.") from None
    if not file.commit():
        raise FileError(f"{file.errorString()}.")


def _check_ordinary(status: os.stat_result) -> None:
    if not stat.S_ISREG(status.st_mode):
        raise FileError("It is a folder." if stat.S_ISDIR(status.st_mode) else "It is not an ordinary file.")
