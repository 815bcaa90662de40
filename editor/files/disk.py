"""Reading a file, replacing it atomically, and noticing that someone else did."""

import hashlib
import os
import stat
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QIODevice, QSaveFile

from editor.files.limits import FileError, check_size


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read(path: Path) -> bytes:
    try:
        status = path.stat()
        _check_ordinary(status)
        check_size(status.st_size)
        return path.read_bytes()
    except OSError as error:
        raise FileError(f"{error.strerror}.") from None


def current_digest(path: Path) -> str:
    """Empty if the file is gone or unreadable. Sizes and times can stay the same; this cannot."""
    try:
        return digest(read(path))
    except FileError:
        return ""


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
    if not file.commit():
        raise FileError(f"{file.errorString()}.")


def _check_ordinary(status: os.stat_result) -> None:
    if not stat.S_ISREG(status.st_mode):
        raise FileError("It is a folder." if stat.S_ISDIR(status.st_mode) else "It is not an ordinary file.")
