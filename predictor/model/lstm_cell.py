"""One step of the LSTM, the same for training and for prediction.

i = sigmoid(W_i [x, h] + b_i)       input gate
g = tanh((W_g [x, h] + b_g) / 2)    candidate
o = sigmoid(W_o [x, h] + b_o)       output gate
c = (1 - i) c + i g                 the forget gate is 1 - i (Greff et al. 2017)
h = P (o c)                         projected to the width of x (Sak et al. 2014)
"""

from typing import NamedTuple

import numpy as np


class LstmWeights(NamedTuple):
    vectors: np.ndarray
    """x, a row for each token. The same row stands for it when it is read and when it is predicted."""
    biases: np.ndarray
    """One for each token, added when it is predicted."""
    gates: np.ndarray
    """W_i, W_g and W_o, side by side."""
    gate_biases: np.ndarray
    projection: np.ndarray


class LstmState(NamedTuple):
    cell: np.ndarray
    hidden: np.ndarray
    """Its product with a token's vector, plus the bias, is the log of how much likelier than usual
    the token is to come next."""

    @classmethod
    def blank(cls, weights: LstmWeights, *texts: int) -> LstmState:
        return cls(*(np.zeros((*texts, size), np.float32) for size in weights.projection.shape))


def step(weights: LstmWeights, state: LstmState, vector: np.ndarray) -> tuple[LstmState, np.ndarray]:
    """Reads one token's vector, or one for each of many texts. Also gives the three sigmoids."""
    sums = np.concatenate([vector, state.hidden], axis=-1) @ weights.gates + weights.gate_biases
    return gated(weights, state, sums)


def gated(weights: LstmWeights, state: LstmState, sums: np.ndarray) -> tuple[LstmState, np.ndarray]:
    """The rest of a step, given W [x, h] + b for the three gates."""
    gates = _sigmoid(sums)
    input_gate, candidate_sigmoid, output_gate = thirds(gates)
    candidate = 2 * candidate_sigmoid - 1  # tanh(z / 2) = 2 sigmoid(z) - 1
    cell = state.cell + input_gate * (candidate - state.cell)
    return LstmState(cell, (output_gate * cell) @ weights.projection), gates


def thirds(gates: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    size = gates.shape[-1] // 3
    return gates[..., :size], gates[..., size : 2 * size], gates[..., 2 * size :]


def _sigmoid(values: np.ndarray) -> np.ndarray:
    result: np.ndarray = 1 / (1 + np.exp(np.minimum(-values, 30)))
    return result
