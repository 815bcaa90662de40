"""How each weight should change to predict a batch of text better: back-propagation through time."""

from typing import NamedTuple

import numpy as np

from predictor.model.cell import State, Weights, step, thirds

# Keeps the probabilities summing to about 1, so that prediction need not score every word.
_NORMALISING = 0.1


class Rivals(NamedTuple):
    """A sample of tokens that stands in for the whole vocabulary."""

    ids: np.ndarray
    chances: np.ndarray
    """Of each having been drawn."""


class Lesson(NamedTuple):
    loss: float
    ids: np.ndarray
    """The tokens whose vectors and biases `gradients` has rows for."""
    gradients: Weights
    state: State


def learn_from(
    weights: Weights, log_frequency: np.ndarray, state: State, tokens: np.ndarray, rivals: Rivals
) -> Lesson:
    """`tokens` has a column for each text. Every row but the first is predicted from those before it."""
    vectors = weights.vectors[tokens]
    states, gates = [state], []
    for vector in vectors[:-1]:
        state, opened = step(weights, state, vector)
        states.append(state)
        gates.append(opened)
    outputs = np.stack([state.output for state in states])
    predicting, meant = _flat(outputs[1:]), tokens[1:].ravel()
    loss, to_meant, to_rivals = _errors(weights, log_frequency, predicting, meant, rivals)
    to_outputs = to_rivals @ weights.vectors[rivals.ids] + to_meant[:, None] * _flat(vectors[1:])
    to_outputs = to_outputs.reshape(outputs[1:].shape)
    to_vectors = np.zeros_like(vectors)
    to_vectors[1:] = to_meant.reshape(*tokens[1:].shape, 1) * outputs[1:]
    to_gates, shown = _through_time(weights, states, gates, to_outputs, to_vectors)

    ids, rows = np.unique(np.concatenate([tokens.ravel(), rivals.ids]), return_inverse=True)
    width = vectors.shape[-1]
    by_token = np.zeros((len(ids), width), vectors.dtype)
    places = (rows[:, None] * width + np.arange(width)).ravel()
    np.add.at(by_token.ravel(), places, np.concatenate([_flat(to_vectors), to_rivals.T @ predicting]).ravel())
    gradients = Weights(
        vectors=by_token,
        biases=np.bincount(rows[tokens.shape[1] :], np.append(to_meant, to_rivals.sum(axis=0)), len(ids)),
        gates=_flat(np.concatenate([vectors[:-1], outputs[:-1]], axis=-1)).T @ to_gates,
        gate_biases=to_gates.sum(axis=0),
        projection=shown.T @ _flat(to_outputs),
    )
    return Lesson(loss, ids, gradients, state)


def _errors(
    weights: Weights, log_frequency: np.ndarray, outputs: np.ndarray, meant: np.ndarray, rivals: Rivals
) -> tuple[float, np.ndarray, np.ndarray]:
    """The summed loss of a sampled softmax, and its gradient at the meant tokens and at the rivals."""
    priors = weights.biases + log_frequency
    own = np.einsum("ij,ij->i", outputs, weights.vectors[meant]) + priors[meant]
    others = outputs @ weights.vectors[rivals.ids].T
    others += priors[rivals.ids] - np.log(rivals.chances)
    np.exp(np.minimum(others, 30, out=others), out=others)
    others[meant[:, None] == rivals.ids] = 0
    total = others.sum(axis=1) + np.exp(own)
    log_total = np.log(total)
    scale = (1 + 2 * _NORMALISING * log_total) / total
    others *= scale[:, None]
    return float((log_total + _NORMALISING * log_total**2 - own).sum()), np.exp(own) * scale - 1, others


def _through_time(
    weights: Weights,
    states: list[State],
    gates: list[np.ndarray],
    to_outputs: np.ndarray,
    to_vectors: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Adds to the last two what later steps ask of them. Gives the gradient at the gates' inputs, and
    what each step gave the projection."""
    to_gates = np.empty((len(gates), *gates[0].shape), to_outputs.dtype)
    shown = np.empty((len(gates), *states[0].memory.shape), to_outputs.dtype)
    to_memory, to_output = (np.zeros_like(part, to_outputs.dtype) for part in states[0])
    for time in reversed(range(len(gates))):
        write, news, show = thirds(gates[time])
        to_write, to_news, to_show = thirds(to_gates[time])
        before, memory = states[time].memory, states[time + 1].memory
        np.multiply(show, memory, out=shown[time])
        to_outputs[time] += to_output
        to_shown = to_outputs[time] @ weights.projection.T
        to_memory += to_shown * show
        np.multiply(to_memory, 2 * news - 1 - before, out=to_write)
        np.multiply(to_memory, 2 * write, out=to_news)
        np.multiply(to_shown, memory, out=to_show)
        to_gates[time] *= gates[time] * (gates[time] - 1)
        to_memory *= 1 - write
        to_vector, to_output = np.split(to_gates[time] @ weights.gates.T, 2, axis=-1)
        to_vectors[time] += to_vector
    return _flat(to_gates), _flat(shown)


def _flat(array: np.ndarray) -> np.ndarray:
    return array.reshape(-1, array.shape[-1])
