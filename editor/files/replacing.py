"""Gives a file new contents, wholly or not at all, while everything else about it stays."""

import ctypes
import errno
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from editor.files.metadata import copy_metadata

_LOST_WRITES = (errno.EIO, errno.ENOSPC, errno.EDQUOT)
_PAUSES_FOR_A_SCANNER = (0.05, 0.1, 0.2, 0.4, 0.8)


def replace_contents(path: Path, data: bytes, *, private: bool = False) -> None:
    """Follows symbolic links. If the file is new and `private`, only its owner can read it.

    Qt's `QSaveFile` would do, but it drops ACLs, and cannot name a file whose name is not UTF-8.
    """
    target = Path(os.path.realpath(path))
    # Not made from the target's name, which may already be as long as a name can be.
    draft = target.with_name(f".foreword-{os.urandom(6).hex()}")
    exists = target.exists()
    mode = 0o600 if exists or private else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            is_alike = not exists or copy_metadata(target, file.fileno())
            _sync(file.fileno())
        if is_alike:
            _rename(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()
    if not is_alike:  # Such as another user's file, which a rename would take from them.
        _overwrite(target, data)


def _overwrite(target: Path, data: bytes) -> None:
    """Claims the extra room first, so that a full disk leaves the old contents whole."""
    size = target.stat().st_size
    try:
        with target.open("ab") as file:
            file.write(data[size:])
            file.flush()
            _sync(file.fileno())
    except OSError:
        os.truncate(target, size)
        raise
    with target.open("r+b") as file:
        file.write(data[:size])
        file.truncate(len(data))
        _sync(file.fileno())


def _sync(descriptor: int) -> None:
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno in _LOST_WRITES:  # Some file systems cannot sync at all.
            raise


if sys.platform == "win32":

    def _rename(draft: Path, target: Path) -> None:
        """A virus scanner or an indexer may hold either file for a moment."""
        for pause in _PAUSES_FOR_A_SCANNER:
            with suppress(OSError):
                _rename_once(draft, target)
                return
            time.sleep(pause)
        _rename_once(draft, target)

    def _rename_once(draft: Path, target: Path) -> None:
        """`ReplaceFileW` carries over the ACL, the attributes and the named streams."""
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        if not target.exists():
            draft.replace(target)
        elif not kernel.ReplaceFileW(str(target), str(draft), None, 0, None, None):
            raise ctypes.WinError(ctypes.get_last_error())

else:

    def _rename(draft: Path, target: Path) -> None:
        draft.replace(target)
        with suppress(OSError):  # The recovery copy is deleted next, so the new name must be on the disk.
            folder = os.open(target.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
