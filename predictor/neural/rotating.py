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
_ROWS_AT_ONCE = 64


class Layer(NamedTuple):
    """A matrix has a row for each output. The norms' scales are folded in."""

    query_key_value: np.ndarray
    attended: np.ndarray
    gate: np.ndarray
    up: np.ndarray
    down: np.ndarray
    """Its input is to be multiplied, group by group, by `spreading` first."""


class _Rotation:
    """Spreads each channel evenly over all: within its group, and then across the groups.

    Two small matrices do this with a twentieth of the arithmetic that one large one would take.
    """

    def __init__(self, width: int) -> None:
        # Without random signs, channels that are all alike would gather in one.
        self._signs = np.random.default_rng(0).choice(np.array([-1, 1], np.float32), width)
        self._within = spreading(gcd(width, 64))
        # The Hartley transform is nearly as even as Hadamard's, and comes in every size.
        waves = np.fft.fft(np.eye(width // len(self._within)), norm="ortho")
        self._across = (waves.real - waves.imag).astype(np.float32)

    def rows(self, matrix: np.ndarray) -> np.ndarray:
        """Rotates each row, in place."""
        for block in blocks(matrix):
            spread = _by_groups(block * self._signs, self._within)
            groups = spread.reshape(len(block), len(self._across), -1)
            block[:] = (self._across @ groups).reshape(block.shape)
        return matrix

    def columns(self, matrix: np.ndarray) -> np.ndarray:
        """Rotates each column, in place."""
        return self.rows(matrix.T).T


class RotatedWeights:
    def __init__(self, shape: Shape, read: Callable[[str], np.ndarray]) -> None:
        self._shape = shape
        self._tensor = read
        self._rotation = _Rotation(shape.width)

    def token_vectors(self, name: str) -> np.ndarray:
        return self._rotation.rows(self._read(name))

    def last_scale(self) -> np.ndarray:
        """The last norm's scale, as a matrix. Folding it in would untie the output from the embedding."""
        return self._rotation.columns(self._rotation.rows(np.diag(self._read("model.norm"))))

    def layer(self, number: int) -> Layer:
        def read(name: str) -> np.ndarray:
            return self._read(f"model.layers.{number}.{name}")

        def reading(name: str, norm: str) -> np.ndarray:
            return self._rotation.rows(read(name) * read(norm))

        query, key, value = (reading(f"self_attn.{part}_proj", "input_layernorm") for part in "qkv")
        gate, up = (reading(f"mlp.{part}_proj", "post_attention_layernorm") for part in ("gate", "up"))
        down = read("mlp.down_proj")
        # A hidden channel's size is shared evenly between its activations and its weights.
        balance = np.sqrt(_sizes(down.T) / (_sizes(gate) * _sizes(up)))
        in_head = spreading(self._shape.head_width)
        return Layer(
            query_key_value=np.concatenate([query, key, _by_groups(value.T, in_head).T]),
            attended=self._rotation.columns(_by_groups(read("self_attn.o_proj"), in_head)),
            gate=gate,
            up=up * balance[:, None],
            down=self._rotation.columns(_by_groups(down / balance, spreading(len(up)))),
        )

    def _read(self, name: str) -> np.ndarray:
        return self._tensor(f"{name}.weight").astype(np.float32)


def spreading(channels: int) -> np.ndarray:
    """A rotation that shares each channel evenly among a group of them: a Hadamard matrix."""
    matrix = np.ones((1, 1))
    while len(matrix) < gcd(channels, _WIDEST_GROUP):
        matrix = np.kron(matrix, [[1, 1], [1, -1]]) / 2**0.5
    return matrix.astype(np.float32)


def blocks(matrix: np.ndarray) -> list[np.ndarray]:
    """Views of a few rows each, which stay in the processor's cache while they are worked on."""
    return np.split(matrix, range(_ROWS_AT_ONCE, len(matrix), _ROWS_AT_ONCE))


def _by_groups(matrix: np.ndarray, rotation: np.ndarray) -> np.ndarray:
    rotated: np.ndarray = matrix.reshape(-1, len(rotation)) @ rotation
    return rotated.reshape(matrix.shape)


def _sizes(rows: np.ndarray) -> np.ndarray:
    sizes: np.ndarray = np.sqrt(np.einsum("ij,ij->i", rows, rows)) + 1e-6
    return sizes
