"""Rewrites a neural model's weights so that it gives the same answers, but survives 8-bit arithmetic.

A few channels of a transformer's activations are hundreds of times larger than the rest, and one
8-bit scale for all would round the rest away. Rotating the activations spreads those channels over
all, and the rotation can be folded into the weights on either side (Ashkboos et al. 2024, QuaRot).
"""

from collections.abc import Callable
from math import gcd
from typing import NamedTuple

import numpy as np

from predictor.neural.shape import Shape

_WIDEST_GROUP = 128


class Layer(NamedTuple):
    """A matrix has a row for each output. The norms' scales are folded in."""

    query_key_value: np.ndarray
    attended: np.ndarray
    gate: np.ndarray
    up: np.ndarray
    down: np.ndarray
    """Its input is to be multiplied, group by group, by `spreading` first."""


class RotatedWeights:
    def __init__(self, shape: Shape, read: Callable[[str], np.ndarray]) -> None:
        self._shape = shape
        self._tensor = read
        noise = np.random.default_rng(0).standard_normal((shape.width, shape.width))
        self._rotation: np.ndarray = np.linalg.qr(noise)[0].astype(np.float32)

    def token_vectors(self, name: str) -> np.ndarray:
        vectors: np.ndarray = self._read(name) @ self._rotation
        return vectors

    def last_scale(self) -> np.ndarray:
        """The last norm's scale, as a matrix. Folding it in would untie the output from the embedding."""
        scale: np.ndarray = (self._rotation.T * self._read("model.norm")) @ self._rotation
        return scale

    def layer(self, number: int) -> Layer:
        def read(name: str) -> np.ndarray:
            return self._read(f"model.layers.{number}.{name}")

        def reading(name: str, norm: str) -> np.ndarray:
            matrix: np.ndarray = (read(name) * read(norm)) @ self._rotation
            return matrix

        query, key, value = (reading(f"self_attn.{part}_proj", "input_layernorm") for part in "qkv")
        gate, up = (reading(f"mlp.{part}_proj", "post_attention_layernorm") for part in ("gate", "up"))
        down = read("mlp.down_proj")
        # A hidden channel's size is shared evenly between its activations and its weights.
        balance = np.sqrt(_sizes(down.T) / (_sizes(gate) * _sizes(up)))
        in_head = spreading(self._shape.head_width)
        return Layer(
            query_key_value=np.concatenate([query, key, _by_groups(value.T, in_head).T]),
            attended=self._rotation.T @ _by_groups(read("self_attn.o_proj"), in_head),
            gate=gate,
            up=up * balance[:, None],
            down=self._rotation.T @ _by_groups(down / balance, spreading(len(up))),
        )

    def _read(self, name: str) -> np.ndarray:
        return self._tensor(f"{name}.weight").astype(np.float32)


def spreading(channels: int) -> np.ndarray:
    """A rotation that shares each channel evenly among a group of them: a Hadamard matrix."""
    matrix = np.ones((1, 1))
    while len(matrix) < gcd(channels, _WIDEST_GROUP):
        matrix = np.kron(matrix, [[1, 1], [1, -1]]) / 2**0.5
    return matrix.astype(np.float32)


def _by_groups(matrix: np.ndarray, rotation: np.ndarray) -> np.ndarray:
    rotated: np.ndarray = matrix.reshape(-1, len(rotation)) @ rotation
    return rotated.reshape(matrix.shape)


def _sizes(rows: np.ndarray) -> np.ndarray:
    sizes: np.ndarray = np.linalg.norm(rows, axis=1) + 1e-6
    return sizes
