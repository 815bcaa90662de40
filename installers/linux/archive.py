"""Packs the frozen program into an archive, with what puts it in the applications menu."""

import platform
import subprocess
import tarfile
from pathlib import Path

from installers.product import FROZEN, ICON_SOURCE, NAME, installer

_HERE = Path(__file__).parent


def output() -> Path:
    return installer(f"linux-{platform.machine()}", ".tar.zst")


def pack() -> Path:
    # It is as small as xz, and many times quicker on the models, which hardly shrink.
    with (
        output().open("wb") as file,
        subprocess.Popen(["zstd", "-12", "--threads=0"], stdin=subprocess.PIPE, stdout=file) as zstd,
        tarfile.open(fileobj=zstd.stdin, mode="w|") as archive,
    ):
        archive.add(FROZEN, NAME, filter=_anonymous)
        for path in (_HERE / "install.sh", _HERE / "foreword.desktop", ICON_SOURCE):
            archive.add(path, f"{NAME}/{path.name}", filter=_anonymous)
    if zstd.returncode:
        raise subprocess.CalledProcessError(zstd.returncode, zstd.args)
    return output()


def _anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
    return member.replace(uid=0, gid=0, uname="root", gname="root", deep=False)
