"""The neural models on offer, and where a prepared one is kept. Quick to import."""

import hashlib
import os
from pathlib import Path

from predictor.paths import RESOURCES, cache, expanded

DEFAULT_NEURAL = "HuggingFaceTB/SmolLM2-135M"
SIZES_MB = {DEFAULT_NEURAL: 271, "HuggingFaceTB/SmolLM2-360M": 726}
"""What each download takes."""
LANGUAGES = frozenset({"en"})
"""Where it has been measured to help."""

VERSION = 3
MANIFEST, GRAPH, WEIGHTS, TOKENIZER = "neural.json", "graph.onnx", "weights.bin", "tokenizer.json"


def prepared_folder(name_or_folder: str) -> Path:
    """Where the model is, or would be once prepared."""
    if name_or_folder in SIZES_MB:
        name = name_or_folder.replace("/", "--")
        if (RESOURCES / "neural" / name).is_dir():
            return RESOURCES / "neural" / name
    else:
        folder = expanded(name_or_folder).resolve()
        if (folder / MANIFEST).is_file():
            return folder
        name = f"local--{hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]}"
    return cache() / f"neural-{VERSION}" / name


def is_prepared(name_or_folder: str = DEFAULT_NEURAL) -> bool:
    return (prepared_folder(name_or_folder) / MANIFEST).is_file()


def is_bundled() -> bool:
    """Whether the default model came with the installer."""
    return prepared_folder(DEFAULT_NEURAL).is_relative_to(RESOURCES)
