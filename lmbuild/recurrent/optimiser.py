"""Turns gradients into changes of the weights."""

import numpy as np

from lmbuild.recurrent.gradients import Lesson
from predictor.model.cell import Weights

_VECTOR_RATE, _BIAS_RATE, _MATRIX_RATE = 0.02, 0.005, 0.006
_MOMENTUM, _MEMORY = 0.9, 0.99
_SHRINKING = 2.5e-4


class Optimiser:
    """RMSProp for vectors and biases, touching only the tokens that a batch met; Muon for matrices."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._momenta = [np.zeros_like(weights.gates), np.zeros_like(weights.projection)]
        self._squares = [
            np.zeros((2, len(part))) for part in (weights.vectors, weights.biases, weights.gate_biases)
        ]

    def apply(self, lesson: Lesson, pace: float) -> None:
        weights, gradients = self._weights, lesson.gradients
        vectors, biases, gate_biases = self._squares
        sizes = _usual_size(vectors, lesson.ids, np.square(gradients.vectors).mean(axis=1))
        change = gradients.vectors * (pace * _VECTOR_RATE / sizes)[:, None]
        weights.vectors[lesson.ids] = (1 - pace * _SHRINKING) * weights.vectors[lesson.ids] - change
        for part, gradient, squares, rows in (
            (weights.biases, gradients.biases, biases, lesson.ids),
            (weights.gate_biases, gradients.gate_biases, gate_biases, slice(None)),
        ):
            part[rows] -= pace * _BIAS_RATE * gradient / _usual_size(squares, rows, gradient**2)
        for part, gradient, momentum in zip(
            (weights.gates, weights.projection),
            (gradients.gates, gradients.projection),
            self._momenta,
            strict=True,
        ):
            momentum *= _MOMENTUM
            momentum += gradient
            part *= 1 - pace * _SHRINKING
            part -= (
                pace
                * _MATRIX_RATE
                * 0.2
                * max(part.shape) ** 0.5
                * _orthogonal(gradient + _MOMENTUM * momentum)
            )


def _usual_size(squares: np.ndarray, rows: np.ndarray | slice, new: np.ndarray) -> np.ndarray:
    """The root of a running mean. `squares` holds the weighted sums, and the weights."""
    squares[:, rows] = sums = _MEMORY * squares[:, rows] + [new, np.ones_like(new)]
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
