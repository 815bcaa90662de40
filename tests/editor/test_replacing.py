"""What a save must leave as it was."""

import os
import struct
import sys

import pytest

from editor.files import disk
from editor.files.limits import FileError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's extended attributes")
ACCESS, DEFAULT = "system.posix_acl_access", "system.posix_acl_default"
# As `setfacl -m u:4321:rw` leaves a file of mode 600: owner, that user, group, mask and others.
ENTRIES = [(1, 6, -1), (2, 6, 4321), (4, 0, -1), (16, 6, -1), (32, 0, -1)]
ACL = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in ENTRIES)


def give(path, name, value):
    try:
        os.setxattr(path, name, value)
    except OSError:
        pytest.skip("this file system has no such attributes")


def metadata(path):
    status = path.stat()
    attributes = {name: os.getxattr(path, name) for name in os.listxattr(path)}
    return status.st_uid, status.st_gid, status.st_mode, attributes


def refuse(*_):
    raise PermissionError


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "letter.txt").write_bytes(b"old text")
    path.chmod(0o600)
    return path


def test_an_acl_and_extended_attributes_stay(start, file):
    give(file, ACCESS, ACL)
    give(file, "user.xdg.tags", b"school")
    before, writer = metadata(file), start(file)
    writer.type("x")
    writer.press("Ctrl+S")
    assert (file.read_text(), metadata(file)) == ("xold text", before)


def test_only_a_new_file_takes_the_folders_default_acl(file):
    file.chmod(0o640)
    give(file.parent, DEFAULT, ACL)
    before = metadata(file)
    disk.write(file, b"new")
    disk.write(file.with_name("other.txt"), b"new")
    assert (metadata(file), os.getxattr(file.with_name("other.txt"), ACCESS)) == (before, ACL)


@pytest.mark.parametrize("data", [b"new", b"a longer text"])
def test_what_cannot_be_copied_is_kept_by_writing_in_place(file, monkeypatch, data):
    give(file, ACCESS, ACL)
    before = metadata(file)
    monkeypatch.setattr(os, "setxattr", refuse)
    disk.write(file, data)
    assert (file.read_bytes(), metadata(file), list(file.parent.iterdir())) == (data, before, [file])


def test_a_failed_save_leaves_nothing_behind(file, monkeypatch):
    monkeypatch.setattr(type(file), "replace", refuse)
    with pytest.raises(FileError):
        disk.write(file, b"new")
    assert (file.read_bytes(), list(file.parent.iterdir())) == (b"old text", [file])
