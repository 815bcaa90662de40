"""Turns gradients into changes of the weights."""

import numpy as np

from lmbuild.recurrent.gradients import Gradients
from predictor.model.lstm_cell import LstmWeights

_VECTOR_RATE, _BIAS_RATE, _MATRIX_RATE = 0.02, 0.005, 0.006
_MOMENTUM, _DECAY = 0.9, 0.99
_WEIGHT_DECAY = 2.5e-4


class Optimiser:
    """RMSProp for vectors and biases, touching only the tokens that a batch met; Muon for matrices."""

    def __init__(self, weights: LstmWeights) -> None:
        self._weights = weights
        self._momenta = [np.zeros_like(weights.gates), np.zeros_like(weights.projection)]
        self._squares = [
            np.zeros((2, len(part))) for part in (weights.vectors, weights.biases, weights.gate_biases)
        ]

    def apply(self, batch: Gradients, rate: float) -> None:
        weights, gradients = self._weights, batch.weights
        vectors, biases, gate_biases = self._squares
        sizes = _root_mean_square(vectors, batch.ids, np.square(gradients.vectors).mean(axis=1))
        change = gradients.vectors * (rate * _VECTOR_RATE / sizes)[:, None]
        weights.vectors[batch.ids] = (1 - rate * _WEIGHT_DECAY) * weights.vectors[batch.ids] - change
        for part, gradient, squares, rows in (
            (weights.biases, gradients.biases, biases, batch.ids),
            (weights.gate_biases, gradients.gate_biases, gate_biases, slice(None)),
        ):
            part[rows] -= rate * _BIAS_RATE * gradient / _root_mean_square(squares, rows, gradient**2)
        for part, gradient, momentum in zip(
            (weights.gates, weights.projection),
            (gradients.gates, gradients.projection),
            self._momenta,
            strict=True,
        ):
            momentum *= _MOMENTUM
            momentum += gradient
            part *= 1 - rate * _WEIGHT_DECAY
            step_size = rate * _MATRIX_RATE * 0.2 * max(part.shape) ** 0.5
            part -= step_size * _orthogonal(gradient + _MOMENTUM * momentum)


def _root_mean_square(squares: np.ndarray, rows: np.ndarray | slice, new: np.ndarray) -> np.ndarray:
    """The root of a running mean. `squares` holds the weighted sums, and the weights."""
    squares[:, rows] = sums = _DECAY * squares[:, rows] + [new, np.ones_like(new)]
    sizes: np.ndarray = np.sqrt(sums[0] / sums[1] + 1e-4, dtype=np.float32)
    return sizes


def _orthogonal(matrix: np.ndarray) -> np.ndarray:
    """The nearest matrix whose singular values are all 1, so that rare directions learn as fast as any."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    squares, directions = np.linalg.eigh(matrix @ matrix.T)
    evening = (directions / np.sqrt(np.abs(squares) + 1e-6 * squares[-1] + 1e-12)) @ directions.T
    orthogonal: np.ndarray = evening @ matrix
    return orthogonal
