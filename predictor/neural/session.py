"""Loads a prepared neural model into ONNX Runtime."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime

from predictor.errors import NeuralError
from predictor.model.manifest import checksum
from predictor.neural.catalog import GRAPH, MANIFEST, TOKENIZER, VERSION, WEIGHTS, outdated_folders
from predictor.neural.shape import Shape
from predictor.translation import tr

# Beyond this, a step waits for memory.
_MOST_THREADS = 4


def threads() -> int:
    """Half of the processors, which leaves the rest to the window and to other programs."""
    processors = os.process_cpu_count() or 1
    chosen = os.environ.get("FOREWORD_THREADS", "")
    if chosen.isdecimal():
        return max(min(int(chosen), processors), 1)
    return max(min(processors // 2, _MOST_THREADS), 1)


class Session:
    """The weights, which any number of texts can share."""

    def __init__(self, folder: Path) -> None:
        self.shape = shape = verified_shape(folder)
        self.fingerprint: str = json.loads((folder / MANIFEST).read_bytes())["checksums"][WEIGHTS]
        """Differs between models whose hidden states do."""
        onnxruntime.disable_telemetry_events()  # Its older Windows builds ignore the environment.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads()
        # Threads spin between a step's hundreds of small operations, but never while the editor is idle.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        options.enable_mem_pattern = False
        options.log_severity_level = 4
        try:
            self.graph = onnxruntime.InferenceSession(folder / GRAPH, options, ["CPUExecutionProvider"])
        except Exception as error:  # Its errors share no narrower class.
            raise NeuralError(
                tr("ONNX Runtime cannot load the neural model: {reason}", reason=error)
            ) from error
        self._embedding = np.memmap(folder / WEIGHTS, np.int8, "r", shape=(shape.width, shape.tokens)).T
        self._scales = np.memmap(folder / WEIGHTS, np.float32, "r", self._embedding.size, (shape.tokens, 1))

    def embedded(self, tokens: Sequence[int]) -> np.ndarray:
        """The graph's input for these tokens."""
        rows = list(tokens)
        vectors = self._embedding[rows] * self._scales[rows]
        return np.ascontiguousarray(vectors)[None]


def verified_shape(folder: Path) -> Shape:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        names = (GRAPH, WEIGHTS, TOKENIZER)
        if manifest["version"] == VERSION and all(
            checksum(folder / name) == manifest["checksums"][name] for name in names
        ):
            return Shape(**manifest["shape"])
    except OSError, ValueError, LookupError, TypeError:
        pass
    if not folder.exists() and any((old / folder.name).exists() for old in outdated_folders()):
        raise NeuralError(tr("Foreword has been updated, and needs to prepare the neural model afresh."))
    raise NeuralError(
        tr("The neural model in {folder} is missing or damaged. Download it again.", folder=folder)
    )
