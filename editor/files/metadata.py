"""Carries a file's owner, permissions, ACL and extended attributes over to the one that replaces it."""

import ctypes
import errno
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

_ABOUT_THE_CONTENTS = {"security.capability", "security.evm", "security.ima"}
"""Extended attributes that Linux itself drops or renews when a file is written."""
_COPYFILE_ACL, _COPYFILE_XATTR = 1, 4


def copy_metadata(source: Path, draft: int) -> bool:
    """Says whether all of it could be copied to `draft`, an open file."""
    if sys.platform == "win32":
        return True  # There, replacing a file carries it over.
    old = source.stat()
    with suppress(OSError):  # Only some users may give a file away.
        os.fchown(draft, old.st_uid, old.st_gid)
    new = os.fstat(draft)
    if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
        return False
    try:
        _copy_attributes(source, draft)
    except OSError as error:
        if error.errno != errno.ENOTSUP:  # Such a file system has none to lose.
            return False
    # After the ACL: without it, the mode's group bits would let the whole group in.
    with suppress(OSError):
        os.fchmod(draft, stat.S_IMODE(old.st_mode))
    return os.fstat(draft).st_mode == old.st_mode


def _copy_attributes(source: Path, draft: int) -> None:
    """The ACL and the extended attributes."""
    if sys.platform == "darwin":
        system = ctypes.CDLL(None, use_errno=True)
        with source.open("rb") as file:
            if system.fcopyfile(file.fileno(), draft, None, _COPYFILE_ACL | _COPYFILE_XATTR):
                raise OSError(ctypes.get_errno(), "fcopyfile failed")
    elif sys.platform == "linux":
        wanted, present = (
            {name: os.getxattr(file, name) for name in set(os.listxattr(file)) - _ABOUT_THE_CONTENTS}
            for file in (source, draft)
        )
        for name in present.keys() - wanted.keys():  # Such as the folder's default ACL.
            os.removexattr(draft, name)
        for name, value in wanted.items() - present.items():
            os.setxattr(draft, name, value)
