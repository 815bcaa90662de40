"""Builds an 8-bit ONNX graph straight from a model's published weights, with no PyTorch."""

import json
import shutil
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Any, BinaryIO

import ml_dtypes  # noqa: F401  # Teaches NumPy the bfloat16 that the weights come in.
import numpy as np
from onnx import NodeProto, TensorProto, helper
from safetensors import safe_open

from predictor.model.manifest import checksum
from predictor.neural.catalog import GRAPH, MANIFEST, TOKENIZER, VERSION, WEIGHTS
from predictor.neural.shape import BLOCK, POSITIONS, Shape

_EMBEDDING = "model.embed_tokens.weight"
_CONTRIB = "com.microsoft"
_INT8_ARITHMETIC = 4


def convert(source: Path, target: Path, progress: Callable[[float], object]) -> None:
    config = json.loads((source / "config.json").read_bytes())
    shape = Shape.from_config(config)
    with ExitStack() as stack:
        files = [stack.enter_context(safe_open(path, "numpy")) for path in source.glob("*.safetensors")]
        holders = {name: file for file in files for name in file.keys()}  # noqa: SIM118
        graph = _Graph(
            shape,
            stack.enter_context((target / WEIGHTS).open("wb")),
            lambda name: holders[name].get_tensor(name),
        )
        # The embedding comes first in the file, where the network also reads its rows for the input.
        output = graph.quantised(_EMBEDDING)
        if not config.get("tie_word_embeddings"):
            output = graph.quantised("lm_head.weight")
        hidden = "embedded"
        for layer in range(shape.layers):
            hidden = graph.feed_forward(graph.attend(hidden, layer), layer)
            progress((layer + 1) / shape.layers)
        graph.finish(hidden, output, target / GRAPH)
    shutil.copyfile(source / TOKENIZER, target / TOKENIZER)
    checksums = {name: checksum(target / name) for name in (GRAPH, WEIGHTS, TOKENIZER)}
    (target / MANIFEST).write_text(
        json.dumps({"version": VERSION, "shape": asdict(shape), "checksums": checksums})
    )


_Matrix = tuple[list[str], int, int]
"""The names of its bytes and scales, its rows and its columns."""


class _Graph:
    def __init__(self, shape: Shape, weights: BinaryIO, read: Callable[[str], np.ndarray]) -> None:
        self._shape = shape
        self._weights = weights
        self._read = read
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self._rotation: list[str] = []

    def quantised(self, *names: str) -> _Matrix:
        """Several matrices with the same input are stacked, and multiplied as one."""
        matrix = np.concatenate([self._read(name) for name in names]).astype(np.float32)
        rows, columns = matrix.shape
        blocks = matrix.reshape(rows, -1, BLOCK)
        scales = np.maximum(np.abs(blocks).max(axis=2), 1e-12) / np.float32(127)
        blocks /= scales[:, :, None]
        blocks += 128
        return (
            [self._constant(np.rint(blocks).astype(np.uint8)), self._constant(scales.ravel())],
            rows,
            columns,
        )

    def attend(self, hidden: str, layer: int) -> str:
        prefix, shape = f"model.layers.{layer}.", self._shape
        self._rotation = self._rotation or [
            self._constant(part) for part in shape.rotation(np.arange(POSITIONS))
        ]
        projections = self.quantised(*(f"{prefix}self_attn.{part}_proj.weight" for part in "qkv"))
        packed = self._multiply(self._normalise(hidden, prefix + "input_layernorm.weight"), projections)
        cache = [f"keys{layer}", f"values{layer}"]
        attended = self._node(
            "GroupQueryAttention",
            [packed, "", "", *cache, "last", "length", *self._rotation, "positions", "mask"],
            also=[f"new_{name}" for name in cache],
            domain=_CONTRIB,
            num_heads=shape.heads,
            kv_num_heads=shape.cached_heads,
            do_rotary=1,
        )
        return self._node(
            "Add", [hidden, self._multiply(attended, self.quantised(prefix + "self_attn.o_proj.weight"))]
        )

    def feed_forward(self, hidden: str, layer: int) -> str:
        prefix = f"model.layers.{layer}."
        normal = self._normalise(hidden, prefix + "post_attention_layernorm.weight")
        gate, up, down = (
            self.quantised(f"{prefix}mlp.{part}_proj.weight") for part in ("gate", "up", "down")
        )
        # With alpha 1, QuickGelu is SiLU.
        opened = self._node("QuickGelu", [self._multiply(normal, gate)], domain=_CONTRIB, alpha=1.0)
        gated = self._node("Mul", [opened, self._multiply(normal, up)])
        return self._node("Add", [hidden, self._multiply(gated, down)])

    def finish(self, hidden: str, output: _Matrix, path: Path) -> None:
        wanted = self._normalise(self._node("Gather", [hidden, "wanted"], axis=1), "model.norm.weight")
        self._nodes.append(helper.make_node("Softmax", [self._multiply(wanted, output)], ["probabilities"]))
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
            for name in ("probabilities", *(f"new_{name}" for name in caches))
        ]
        graph = helper.make_graph(self._nodes, "next token", inputs, outputs, self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)]
        path.write_bytes(helper.make_model(graph, opset_imports=versions, ir_version=9).SerializeToString())

    def _normalise(self, hidden: str, weight: str) -> str:
        scale = self._constant(self._read(weight).astype(np.float32))
        return self._node("SimplifiedLayerNormalization", [hidden, scale], epsilon=self._shape.epsilon)

    def _multiply(self, hidden: str, matrix: _Matrix) -> str:
        names, rows, columns = matrix
        return self._node(
            "MatMulNBits",
            [hidden, *names],
            domain=_CONTRIB,
            K=columns,
            N=rows,
            bits=8,
            block_size=BLOCK,
            accuracy_level=_INT8_ARITHMETIC,
        )

    def _node(self, kind: str, inputs: list[str], also: list[str] | None = None, **attributes: Any) -> str:
        name = f"n{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [name, *(also or [])], **attributes))
        return name

    def _constant(self, array: np.ndarray) -> str:
        kind = helper.np_dtype_to_tensor_dtype(array.dtype)
        tensor = TensorProto(name=f"c{len(self._constants)}", data_type=kind, dims=array.shape)
        tensor.data_location = TensorProto.EXTERNAL
        for key, value in {
            "location": WEIGHTS,
            "offset": self._weights.tell(),
            "length": array.nbytes,
        }.items():
            tensor.external_data.add(key=key, value=str(value))
        self._weights.write(array.tobytes())
        self._constants.append(tensor)
        return tensor.name
