"""Keeps what lmbuild writes from anyone who could not read what it was made from."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_GROUP, _OTHERS = stat.S_IRWXG, stat.S_IRWXO
PRIVATE = _GROUP | _OTHERS


def withheld_permissions(inputs: Iterable[Path], folder: Path) -> int:
    """The permission bits that a file in `folder` must not have, as in a umask."""
    if os.name == "nt":  # There, a new file takes its folder's access list.
        return 0
    folder, files = folder.resolve(), {path.resolve() for path in inputs}
    nearest = next(place for place in (folder, *folder.parents) if place.exists()).stat()
    group = nearest.st_gid if nearest.st_mode & stat.S_ISGID else os.getegid()
    withheld = 0
    for file in files:
        withheld |= _withheld_by(file, stat.S_IRGRP | stat.S_IROTH, group)
    # A private folder hides its files too. One that also holds the output goes on doing so.
    for parent in {parent for file in files for parent in file.parents} - {folder, *folder.parents}:
        withheld |= _withheld_by(parent, stat.S_IXGRP | stat.S_IXOTH, group)
    return withheld


def restrict(path: Path, withheld: int) -> None:
    if (mode := stat.S_IMODE(path.stat().st_mode)) & withheld:
        with suppress(PermissionError):  # A FAT drive has no permissions to change.
            path.chmod(mode & ~withheld)


def _withheld_by(path: Path, needed: int, group: int) -> int:
    try:
        status = path.stat()
    except OSError:  # Such as standard input, whose readers are unknown.
        return PRIVATE
    granted = status.st_mode & needed
    if not granted & _GROUP or _has_access_list(path):
        return PRIVATE
    if granted & _OTHERS:
        return 0
    return _OTHERS if status.st_gid == group else PRIVATE


def _has_access_list(path: Path) -> bool:
    """With one, the mode no longer says who may read."""
    with suppress(OSError):
        return hasattr(os, "listxattr") and "system.posix_acl_access" in os.listxattr(path)
    return False
