"""Reading and writing a file, and noticing that someone else did."""

import hashlib
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from editor.files.endings import check_ending
from editor.files.limits import FileError, check_size
from editor.files.replacing import replace_contents
from predictor.translation import os_reason, tr

Stamp = tuple[int, int]
"""A file's size, and its time of change in nanoseconds."""


class ChangedError(FileError):
    """Another program has changed or created the file."""


class MissingError(FileError):
    """Another program has deleted or moved the file."""


class Seen(NamedTuple):
    """A file as it was last read or written. By default, there was none."""

    digest: str = ""
    stamp: Stamp | None = None


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read(path: Path, *, limited: bool = True) -> bytes:
    try:
        status = path.stat()
        _check_ordinary(status)
        if limited:
            check_size(status.st_size)
        return path.read_bytes()
    except OSError as error:
        raise FileError(f"{os_reason(error)}.") from None


def check_unchanged(path: Path, seen: Seen) -> None:
    """Goes by the contents, since sizes and times can stay the same."""
    now = stamp(path)
    is_same_size = bool(now and seen.stamp and now[0] == seen.stamp[0])
    try:
        found = digest(read(path, limited=not is_same_size))
    except FileError:
        found = ""
    if found != seen.digest:
        if now:
            raise ChangedError(tr("Another program has changed “{name}”.", name=shown_name(path)))
        raise MissingError(tr("“{name}” has been deleted or moved.", name=shown_name(path)))


def stamp(path: Path) -> Stamp | None:
    """A cheap hint of whether a file has changed."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


def write(path: Path, data: bytes, *, private: bool = False) -> None:
    """Only its owner can read a new file that is `private`. An old one keeps the access that it had."""
    check_ending(path, data)
    old = None
    with suppress(OSError):
        old = path.stat()
    if old:
        _check_ordinary(old)
        if not old.st_mode & 0o222 or not os.access(path, os.W_OK):
            raise FileError(tr("The file is read-only."))
    try:
        replace_contents(path, data, private=private)
    except OSError as error:
        raise FileError(f"{os_reason(error)}.") from None


def shown_name(path: Path) -> str:
    """A byte that is not UTF-8 shows as U+FFFD. Qt would leave it out, and so show another file's name."""
    return os.fsencode(path.name).decode(sys.getfilesystemencoding(), "replace")


def _check_ordinary(status: os.stat_result) -> None:
    if not stat.S_ISREG(status.st_mode):
        raise FileError(
            tr("It is a folder.") if stat.S_ISDIR(status.st_mode) else tr("It is not an ordinary file.")
        )
