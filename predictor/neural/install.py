"""Downloads a neural model and prepares it. This is the only code in Foreword that uses the network."""

import errno
import hashlib
import logging
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from filelock import FileLock
from huggingface_hub import constants, hf_hub_download
from tqdm import tqdm

from predictor.errors import NeuralError
from predictor.neural.catalog import MODELS, TOKENIZER, outdated_folders, prepared_folder
from predictor.neural.conversion import convert
from predictor.neural.session import verified_shape
from predictor.paths import expanded
from predictor.translation import os_reason, tr

# The commits that hold the files below, whatever is published later.
_REVISIONS = {
    "HuggingFaceTB/SmolLM2-135M": "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
    "HuggingFaceTB/SmolLM2-360M": "f8027fd0eaeea54caa13c31d31b9fdc459c38b49",
    "HuggingFaceTB/SmolLM2-1.7B": "effd688a12921b4cc83e3312b6feb579f70f9c71",
}
_TOKENIZER_SHA256 = "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"
_SHA256 = {
    "HuggingFaceTB/SmolLM2-135M": {
        "config.json": "1d556eab73b69c7f11f64c557a2f9c6f440bd4c6b89bb2584a6b498c92603843",
        TOKENIZER: _TOKENIZER_SHA256,
        "model.safetensors": "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1",
    },
    "HuggingFaceTB/SmolLM2-360M": {
        "config.json": "34f7801487078de7e434e19162c497e5cc6ff397080e40e8586627cb68a5168a",
        TOKENIZER: _TOKENIZER_SHA256,
        "model.safetensors": "7aaff6661428bed033abba9522bec81938678642cca3181fe752b6ca9e1e540f",
    },
    "HuggingFaceTB/SmolLM2-1.7B": {
        "config.json": "33397f6af8090f7290f27ce6fb1cd23a95fd0915a5c648dfd10b6002aaf7fc48",
        TOKENIZER: _TOKENIZER_SHA256,
        "model.safetensors": "1193528982f4ac0c0b707ce36fd7dc03a0ef6f3e1a432deb886dce2e90c300c0",
    },
}
_DOWNLOADING = 0.9
"""Its share of the progress."""
_LONGEST_WAIT_SECONDS = 3600

Progress = Callable[[float], object]


def prepare(name_or_folder: str, progress: Progress) -> Path:
    """Does nothing if the model is ready and whole. If it is stopped, nothing half made is ever used."""
    target = prepared_folder(name_or_folder)
    if _is_whole(target):
        return target
    source = expanded(name_or_folder)
    if name_or_folder not in MODELS and not (source / "config.json").is_file():
        raise NeuralError(
            tr(
                "{name} is not a folder with a config.json, nor one of {names}.",
                name=name_or_folder,
                names=", ".join(MODELS),
            )
        )
    work = target.with_name(f".{target.name}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_name(f".{target.name}.lock")):
            if _is_whole(target):
                return target
            for unwanted in (work, *outdated_folders()):
                shutil.rmtree(unwanted, ignore_errors=True)
            (work / "prepared").mkdir(parents=True)
            try:
                share = 0.0
                if name_or_folder in MODELS:
                    source, share = _download(name_or_folder, work / "download", progress), _DOWNLOADING
                _convert(source, work / "prepared", lambda done: progress(share + (1 - share) * done))
                shutil.rmtree(target, ignore_errors=True)
                (work / "prepared").rename(target)
            finally:
                shutil.rmtree(work, ignore_errors=True)
    except OSError as error:
        raise NeuralError(
            tr(
                "The neural model cannot be saved in {folder}: {reason}.",
                folder=target.parent,
                reason=os_reason(error),
            )
        ) from error
    return target


def _is_whole(folder: Path) -> bool:
    try:
        verified_shape(folder)
    except NeuralError:
        return False
    return True


def _download(name: str, folder: Path, progress: Progress) -> Path:
    needed = 1.6 * MODELS[name].download_mb
    if shutil.disk_usage(folder.parent).free < needed * 1e6:
        raise NeuralError(
            tr(
                "The disk is too full. The neural model needs {needed:.0f} MB while it is prepared.",
                needed=needed,
            )
        )

    class Bar(tqdm):  # type: ignore[type-arg]
        done = 0.0

        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(disable=True)

        def update(self, n: float | None = 1) -> None:
            Bar.done += n or 0
            progress(_DOWNLOADING * min(Bar.done / (MODELS[name].download_mb * 1e6), 1))

    _configure_client()
    for file, expected in _SHA256[name].items():
        try:
            path = hf_hub_download(
                name, file, revision=_REVISIONS[name], local_dir=folder, token=False, tqdm_class=Bar
            )
        except Exception as error:  # The hub's errors and its HTTP client's share no narrower class.
            if getattr(error, "errno", None) in (errno.ENOSPC, errno.EACCES):
                raise
            raise NeuralError(
                tr(
                    "The neural model could not be downloaded. Check the connection to huggingface.co, and "
                    "try again."
                )
            ) from error
        with Path(path).open("rb") as downloaded:
            if hashlib.file_digest(downloaded, "sha256").hexdigest() != expected:
                raise NeuralError(tr("The download of the neural model was cut short or damaged. Try again."))
    return folder


def _configure_client() -> None:
    logging.getLogger("huggingface_hub").setLevel(logging.CRITICAL)
    constants.HF_HUB_DISABLE_XET = True  # Xet's reports stop short of the file's size. Plain HTTP's do not.
    # People write "never time out" as a huge number, on which the HTTP client overflows.
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _LONGEST_WAIT_SECONDS)
    for name, value in os.environ.items():
        if name.lower().endswith("_proxy") and value.startswith("socks://"):
            # GNOME writes a SOCKS proxy so, and the HTTP client refuses one with no version.
            os.environ[name] = value.replace("socks", "socks5", 1)


def _convert(source: Path, target: Path, progress: Progress) -> None:
    try:
        convert(source, target, progress)
    except NeuralError:
        raise
    except Exception as error:
        if getattr(error, "errno", None) == errno.ENOSPC:
            raise
        raise NeuralError(
            tr(
                "{source} does not hold a whole model: config.json, {file} and .safetensors weights.",
                source=source,
                file=TOKENIZER,
            )
        ) from error
