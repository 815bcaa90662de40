"""Replaces the files of an output folder all at once, or not at all."""

import gc
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from lmbuild.errors import BuildError
from lmbuild.permissions import PRIVATE, restrict, withheld_permissions
from predictor.model.manifest import BINARY, INDEX, MANIFEST, READY

SENTENCES = "sentences.txt"
ARPA = "model.arpa"
PARTS = {"train": SENTENCES, "dev": "sentences.dev.txt", "test": "sentences.test.txt"}
HELD_OUT = "held-out.jsonl"
"""The dev and test sentences as they were written, with their sources."""
TEXT_FILES, PACKED_FILES = (*PARTS.values(), HELD_OUT), (ARPA, BINARY, INDEX, MANIFEST)
MODEL_FILES = TEXT_FILES + PACKED_FILES
CLEANED = ".lmbuild-cleaned"
"""Marks a folder that has sentences but no model yet."""
_STAGING, _LOCK = ".building", ".lmbuild-lock"


def is_output(folder: Path) -> bool:
    """Whether lmbuild wrote the files there that have its names. A damaged model may have lost one."""
    packed = sum((folder / name).exists() for name in (BINARY, INDEX, MANIFEST))
    return packed >= 2 or (folder / CLEANED).exists() or (folder / READY).exists()


def check_replaceable(folder: Path, names: Iterable[str]) -> None:
    taken = [name for name in names if (folder / name).exists()]
    if taken and not is_output(folder):
        raise BuildError(f"{folder} has a {taken[0]} that lmbuild did not write. Give --out another folder.")
    if BINARY in taken:
        gc.collect()  # KenLM keeps its file open, and a dropped predictor lives until it is collected.
    for name in taken:
        # Windows neither renames nor replaces an open file.
        _move(folder / name, folder / name)


@contextmanager
def staged(folder: Path, inputs: Iterable[Path] = ()) -> Iterator[Path]:
    """Gives an empty folder whose files land in `folder` if the block succeeds.

    One rename, to `READY`, commits them all. Readers look there first, so a model is whole even if
    the moves that follow are cut short. Other files in `folder` are left alone. The new ones are no more
    open than the `inputs`.
    """
    if folder.exists() and not folder.is_dir():
        raise BuildError(f"{folder} is a file. Give --out a folder.")
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    withheld = withheld_permissions(inputs, folder)
    if is_new:
        restrict(folder, withheld)
    lock_path = folder / _LOCK
    try:
        lock = FileLock(lock_path).acquire(blocking=False)
    except Timeout:
        raise BuildError(f"Another build is writing to {folder}. Wait for it to end.") from None
    staging = folder / _STAGING
    try:
        with lock:
            _land(folder)
            shutil.rmtree(staging, ignore_errors=True)
            staging.mkdir()
            usual_mode = staging.stat().st_mode
            restrict(staging, PRIVATE)
            try:
                yield staging
                for path in staging.iterdir():
                    restrict(path, withheld)
                with suppress(PermissionError):
                    staging.chmod(usual_mode)
                staging.rename(folder / READY)
            finally:
                shutil.rmtree(staging, ignore_errors=True)
            _land(folder)
    finally:
        lock_path.unlink(missing_ok=True)
        if is_new and not any(folder.iterdir()):
            folder.rmdir()


def discard_unfinished(folder: Path) -> None:
    """Clears away what a killed build left in `folder`, and the folder too if that was all."""
    if (folder / _STAGING).exists() or (folder / _LOCK).exists():
        with suppress(BuildError, OSError):
            with staged(folder):
                pass
            folder.rmdir()


def _land(folder: Path) -> None:
    ready = folder / READY
    if ready.is_dir():
        if (ready / SENTENCES).exists() and (folder / HELD_OUT).exists():
            # What an earlier split held out may now be trained on.
            for name in (PARTS["dev"], PARTS["test"], HELD_OUT):
                (folder / name).unlink(missing_ok=True)
        for path in sorted(ready.iterdir(), key=lambda path: path.name != SENTENCES):
            _move(path, folder / path.name)
        ready.rmdir()


def _move(source: Path, target: Path) -> None:
    try:
        source.replace(target)
    except PermissionError as error:
        raise BuildError(
            f"{target} cannot be replaced. Close any program that has it open, such as the editor, "
            "or give --out another folder."
        ) from error


def check_writable(path: Path, ending: str) -> None:
    """Before a long job. Asking for the ending also keeps a slip from overwriting a corpus file."""
    if path.is_dir() or path.suffix.lower() != ending:
        raise BuildError(f"Give --out a file name that ends in {ending}, not {path}.")
    if path.name.lower() == MANIFEST:
        raise BuildError(f"A model's own file is called {MANIFEST}. Give --out another name.")
    path.parent.mkdir(parents=True, exist_ok=True)


def write_whole(path: Path, text: str, inputs: Iterable[Path]) -> None:
    """The file is no more open than the `inputs`."""
    unfinished = path.with_name(f".{path.name}.part")
    mode = 0o666 & ~withheld_permissions(inputs, path.parent)
    try:
        unfinished.unlink(missing_ok=True)
        with open(unfinished, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(text.encode(errors="replace"))
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
