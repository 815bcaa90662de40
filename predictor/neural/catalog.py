"""The neural models on offer, and where a prepared one is kept. Quick to import."""

import hashlib
import os
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from predictor.errors import NeuralError
from predictor.paths import RESOURCES, cache, expanded
from predictor.translation import tr


class NeuralModel(NamedTuple):
    """What a model costs and gives."""

    download_mb: int
    memory_mb: int
    """What it adds to the program's while it is on."""
    step_cost: float
    """How long a step takes, as a multiple of the smallest model's."""
    savings: int
    """The keystrokes in a hundred that it saves in English."""


DEFAULT_NEURAL = "HuggingFaceTB/SmolLM2-135M"
MODELS = {
    DEFAULT_NEURAL: NeuralModel(download_mb=271, memory_mb=300, step_cost=1, savings=65),
    "HuggingFaceTB/SmolLM2-360M": NeuralModel(download_mb=726, memory_mb=600, step_cost=2.5, savings=67),
    "HuggingFaceTB/SmolLM2-1.7B": NeuralModel(download_mb=3425, memory_mb=2500, step_cost=9, savings=69),
}
"""By their names on Hugging Face, the smallest first."""
LANGUAGES = frozenset({"en"})
"""Where it has been measured to help."""

VERSION = 4
MANIFEST, GRAPH, WEIGHTS, TOKENIZER = "neural.json", "graph.onnx", "weights.bin", "tokenizer.json"


def prepared_folder(name_or_folder: str) -> Path:
    """Where the model is, or would be once prepared."""
    if name_or_folder in MODELS:
        name = name_or_folder.replace("/", "--")
        if (RESOURCES / "neural" / name).is_dir():
            return RESOURCES / "neural" / name
    else:
        folder = expanded(name_or_folder).resolve()
        if (folder / MANIFEST).is_file():
            return folder
        name = f"local--{hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]}"
    return cache() / f"neural-{VERSION}" / name


def outdated_folders() -> list[Path]:
    """Where earlier releases kept their models, in forms that this one cannot run."""
    return [folder for version in range(VERSION) if (folder := cache() / f"neural-{version}").is_dir()]


def is_prepared(name_or_folder: str = DEFAULT_NEURAL) -> bool:
    return (prepared_folder(name_or_folder) / MANIFEST).is_file()


def is_bundled() -> bool:
    """Whether the default model came with the installer."""
    return prepared_folder(DEFAULT_NEURAL).is_relative_to(RESOURCES)


def why_it_cannot_run() -> str:
    """Empty where it can."""
    if find_spec("onnxruntime"):
        return ""
    return tr("The neural model needs ONNX Runtime, which is not made for Intel Macs.")


def require_runtime() -> None:
    """Call this before importing anything that runs or prepares a model."""
    if reason := why_it_cannot_run():
        raise NeuralError(reason)
