"""One step of the recurrent model, the same for training and for prediction.

The cell is an LSTM whose input and forget gates sum to one (Greff et al. 2017), with its output
projected down to the width of a word vector (Sak et al. 2014).
"""

from typing import NamedTuple

import numpy as np


class Weights(NamedTuple):
    vectors: np.ndarray
    """A row for each token. The same row stands for it when it is read and when it is predicted."""
    biases: np.ndarray
    gates: np.ndarray
    gate_biases: np.ndarray
    projection: np.ndarray


class State(NamedTuple):
    memory: np.ndarray
    output: np.ndarray
    """Its product with a token's vector, plus the bias, is the log of how much likelier than usual
    the token is to come next."""

    @classmethod
    def blank(cls, weights: Weights, *texts: int) -> "State":
        return cls(*(np.zeros((*texts, size), np.float32) for size in weights.projection.shape))


def step(weights: Weights, state: State, vector: np.ndarray) -> tuple[State, np.ndarray]:
    """Reads one token's vector, or one for each of many texts. Also gives the gates, side by side."""
    gates = np.concatenate([vector, state.output], axis=-1) @ weights.gates
    gates += weights.gate_biases
    np.exp(np.minimum(gates, 30, out=gates), out=gates)
    gates += 1
    np.divide(1, gates, out=gates)
    write, news, show = thirds(gates)
    memory = state.memory + write * (2 * news - 1 - state.memory)
    return State(memory, (show * memory) @ weights.projection), gates


def thirds(gates: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    size = gates.shape[-1] // 3
    return gates[..., :size], gates[..., size : 2 * size], gates[..., 2 * size :]
