"""Packs the frozen program into an archive, with what puts it in the applications menu."""

import os
import platform
import tarfile
from compression.zstd import CompressionParameter
from pathlib import Path

from installers.product import FROZEN, ICON_SOURCE, NAME, installer

_HERE = Path(__file__).parent


def output() -> Path:
    return installer(f"linux-{platform.machine()}", ".tar.zst")


def pack() -> Path:
    # It is as small as xz, and many times quicker on the models, which hardly shrink.
    workers = min(os.process_cpu_count() or 1, CompressionParameter.nb_workers.bounds()[1])
    options: dict[int, int] = {
        CompressionParameter.compression_level: 12,
        CompressionParameter.checksum_flag: True,
        CompressionParameter.nb_workers: workers,
    }
    with tarfile.open(output(), "w:zst", options=options) as archive:
        archive.add(FROZEN, NAME, filter=_anonymous)
        for path in (_HERE / "install.sh", _HERE / "foreword.desktop", ICON_SOURCE):
            archive.add(path, f"{NAME}/{path.name}", filter=_anonymous)
    return output()


def _anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
    return member.replace(uid=0, gid=0, uname="root", gname="root", deep=False)
