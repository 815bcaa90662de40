"""Replaces the files of an output folder all at once, or not at all."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from lmbuild.errors import BuildError
from predictor.model.manifest import BINARY, INDEX, MANIFEST, READY

SENTENCES = "sentences.txt"
ARPA = "model.arpa"
MODEL_FILES = (SENTENCES, ARPA, BINARY, INDEX, MANIFEST)


@contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """Gives an empty folder whose files land in `folder` if the block succeeds.

    One rename, to `READY`, commits them all. Readers look there first, so a model is whole even if
    the moves that follow are cut short. Other files in `folder` are left alone.
    """
    if folder.exists() and not folder.is_dir():
        raise BuildError(f"{folder} is a file. Give --out a folder.")
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    lock_path = folder / ".lock"
    try:
        lock = FileLock(lock_path).acquire(blocking=False)
    except Timeout:
        raise BuildError(f"Another build is writing to {folder}. Wait for it to end.") from None
    staging = folder / ".building"
    try:
        with lock:
            _land(folder)
            shutil.rmtree(staging, ignore_errors=True)
            staging.mkdir()
            try:
                yield staging
                staging.rename(folder / READY)
            finally:
                shutil.rmtree(staging, ignore_errors=True)
            _land(folder)
    finally:
        lock_path.unlink(missing_ok=True)
        if is_new and not any(folder.iterdir()):
            folder.rmdir()


def _land(folder: Path) -> None:
    ready = folder / READY
    if ready.is_dir():
        for path in list(ready.iterdir()):
            path.replace(folder / path.name)
        ready.rmdir()
