"""Builds an 8-bit ONNX graph straight from a model's published weights, with no PyTorch."""

import json
import shutil
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import ml_dtypes  # noqa: F401  # Teaches NumPy the bfloat16 that the weights come in.
import numpy as np
from onnx import NodeProto, TensorProto, helper
from safetensors import safe_open

from predictor.model.manifest import checksum
from predictor.neural.catalog import GRAPH, MANIFEST, TOKENIZER, VERSION, WEIGHTS
from predictor.neural.rotating import Layer, RotatedWeights, blocks, spreading
from predictor.neural.shape import POSITIONS, Shape

_CONTRIB = "com.microsoft"


def convert(source: Path, target: Path, progress: Callable[[float], object]) -> None:
    config = json.loads((source / "config.json").read_bytes())
    shape = Shape.from_config(config)
    rotated = RotatedWeights(shape, partial(_tensor, source))
    with (target / WEIGHTS).open("wb") as weights:
        graph = _Graph(shape, weights)
        # The embedding comes first in the file, where the neural model also reads it for the input.
        output, hidden = graph.embedding(rotated.token_vectors("model.embed_tokens"))
        if not config.get("tie_word_embeddings"):
            output = graph.quantised(rotated.token_vectors("lm_head"))
        for number in range(shape.layers):
            layer = rotated.layer(number)
            hidden = graph.feed_forward(graph.attend(hidden, layer, number), layer)
            progress((number + 1) / shape.layers)
        graph.finish(hidden, rotated.last_scale(), output, target / GRAPH)
    shutil.copyfile(source / TOKENIZER, target / TOKENIZER)
    checksums = {name: checksum(target / name) for name in (GRAPH, WEIGHTS, TOKENIZER)}
    (target / MANIFEST).write_text(
        json.dumps({"version": VERSION, "shape": asdict(shape), "checksums": checksums})
    )


def _tensor(source: Path, name: str) -> np.ndarray:
    """Opens the files afresh, since all that has been read of an open one stays in memory."""
    for path in source.glob("*.safetensors"):
        with safe_open(path, "numpy") as file:
            if name in file.keys():  # noqa: SIM118
                tensor: np.ndarray = file.get_tensor(name)
                return tensor
    raise KeyError(name)


def quantise(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Signed bytes, with a column for each of the matrix's rows, and the scale of each.

    Processors with only AVX2 multiply two neighbouring weights by activations of up to 255, and add the
    products in 16 bits. So that this cannot overflow, no such pair may come to more than 128.
    """
    columns, scales = [], []
    for block in blocks(matrix):
        pairs = block[:, ::2] + block[:, 1::2]
        # Rounding can add 1 to a pair.
        scale = np.maximum(np.abs(block).max(axis=1), np.abs(pairs).max(axis=1)) / 127 + 1e-12
        columns.append(np.rint(block / scale[:, None]).astype(np.int8).T)
        scales.append(scale)
    whole = np.empty(matrix.T.shape, np.int8)
    return np.concatenate(columns, axis=1, out=whole), np.concatenate(scales)


class _Matrix(NamedTuple):
    """The names of its bytes and its scales in the graph, and how many inputs it takes."""

    weights: str
    scales: str
    inputs: int


class _Graph:
    """Collects the nodes and weights of an ONNX graph."""

    def __init__(self, shape: Shape, weights: BinaryIO) -> None:
        self._shape = shape
        self._weights = weights
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self._shared: dict[bytes, str] = {}

    def quantised(self, matrix: np.ndarray) -> _Matrix:
        whole, scales = quantise(matrix)
        return _Matrix(self._stored(whole), self._stored(scales), len(whole))

    def embedding(self, vectors: np.ndarray) -> tuple[_Matrix, str]:
        """Also gives the first hidden state. What all tokens share would only cost their bytes precision."""
        mean = vectors.mean(axis=0)
        vectors -= mean
        return self.quantised(vectors), self._node("Add", ["embedded", self._constant(mean)])

    def attend(self, hidden: str, layer: Layer, number: int) -> str:
        shape = self._shape
        rotation = map(self._constant, shape.rotation(np.arange(POSITIONS)))
        packed = self._multiply(self._normalise(hidden), self.quantised(layer.query_key_value))
        cache = [f"keys{number}", f"values{number}"]
        attended = self._node(
            "GroupQueryAttention",
            [packed, "", "", *cache, "last", "length", *rotation, "positions", "mask"],
            also=[f"new_{name}" for name in cache],
            domain=_CONTRIB,
            num_heads=shape.heads,
            kv_num_heads=shape.cached_heads,
            do_rotary=1,
        )
        return self._node("Add", [hidden, self._multiply_evenly(attended, self.quantised(layer.attended))])

    def feed_forward(self, hidden: str, layer: Layer) -> str:
        normal, spread = self._normalise(hidden), spreading(len(layer.up))
        gate, up = (self._multiply(normal, self.quantised(matrix)) for matrix in (layer.gate, layer.up))
        # With alpha 1, QuickGelu is SiLU.
        gated = self._node("Mul", [self._node("QuickGelu", [gate], domain=_CONTRIB, alpha=1.0), up])
        groups = self._node("MatMul", [self._reshape(gated, len(spread)), self._constant(spread)])
        down = self._multiply_evenly(self._reshape(groups, len(layer.up)), self.quantised(layer.down))
        return self._node("Add", [hidden, down])

    def finish(self, hidden: str, scale: np.ndarray, output: _Matrix, path: Path) -> None:
        self._nodes.append(helper.make_node("Identity", [self._normalise(hidden)], ["states"]))
        wanted = self._node("Gather", ["states", "wanted"], axis=1)
        logits = self._multiply_evenly(self._node("MatMul", [wanted, self._constant(scale)]), output)
        self._nodes.append(helper.make_node("Softmax", [logits], ["probabilities"]))
        shape, describe = self._shape, helper.make_tensor_value_info
        caches = [f"{part}{layer}" for layer in range(shape.layers) for part in ("keys", "values")]
        cache_size = [1, shape.cached_heads, POSITIONS, shape.head_width]
        inputs = [
            describe("embedded", TensorProto.FLOAT, [1, "new", shape.width]),
            describe("positions", TensorProto.INT64, [1, "new"]),
            describe("mask", TensorProto.FLOAT, [1, 1, "new", "all"]),
            describe("wanted", TensorProto.INT64, ["wanted"]),
            describe("last", TensorProto.INT32, [1]),
            describe("length", TensorProto.INT32, []),
            *(describe(name, TensorProto.FLOAT, cache_size) for name in caches),
        ]
        outputs = [
            describe(name, TensorProto.FLOAT, None)
            for name in ("probabilities", "states", *(f"new_{name}" for name in caches))
        ]
        graph = helper.make_graph(self._nodes, "next token", inputs, outputs, self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)]
        path.write_bytes(helper.make_model(graph, opset_imports=versions, ir_version=9).SerializeToString())

    def _normalise(self, hidden: str) -> str:
        ones = self._constant(np.ones(self._shape.width, np.float32))
        return self._node("SimplifiedLayerNormalization", [hidden, ones], epsilon=self._shape.epsilon)

    def _multiply(self, hidden: str, matrix: _Matrix) -> str:
        return self._node("DynamicQuantizeMatMul", [hidden, matrix.weights, matrix.scales], domain=_CONTRIB)

    def _multiply_evenly(self, hidden: str, matrix: _Matrix) -> str:
        """All the tokens of a step share one scale, so they are first made the same size."""
        factor = f"factor{len(self._nodes)}"
        ones = self._constant(np.ones(matrix.inputs, np.float32))
        even = self._node("SimplifiedLayerNormalization", [hidden, ones], also=[factor], epsilon=1e-12)
        return self._node("Div", [self._multiply(even, matrix), factor])

    def _reshape(self, hidden: str, width: int) -> str:
        sizes = helper.make_tensor("sizes", TensorProto.INT64, [3], [1, -1, width])
        return self._node("Reshape", [hidden, self._node("Constant", [], value=sizes)])

    def _node(self, kind: str, inputs: list[str], also: list[str] | None = None, **attributes: Any) -> str:
        name = f"n{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [name, *(also or [])], **attributes))
        return name

    def _constant(self, array: np.ndarray) -> str:
        """Stored once, however many layers use it."""
        content = array.tobytes()
        if content not in self._shared:
            self._shared[content] = self._stored(array)
        return self._shared[content]

    def _stored(self, array: np.ndarray) -> str:
        kind = helper.np_dtype_to_tensor_dtype(array.dtype)
        tensor = TensorProto(name=f"c{len(self._constants)}", data_type=kind, dims=array.shape)
        tensor.data_location = TensorProto.EXTERNAL
        for key, value in {
            "location": WEIGHTS,
            "offset": self._weights.tell(),
            "length": array.nbytes,
        }.items():
            tensor.external_data.add(key=key, value=str(value))
        self._weights.write(array.tobytes() + bytes(-array.nbytes % 8))
        self._constants.append(tensor)
        return tensor.name
