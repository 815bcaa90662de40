"""Back-propagation through time for the LSTM of `predictor.model.lstm_cell`, with a sampled softmax.

`d_x` is the gradient of the loss with respect to `x`.
"""

from typing import NamedTuple

import numpy as np

from predictor.model.lstm_cell import LstmState, LstmWeights, step, thirds

# Keeps the probabilities summing to about 1, so that prediction need not score every word.
_NORMALISING = 0.1


class NegativeSamples(NamedTuple):
    """A sample of tokens that stands in for the whole vocabulary."""

    ids: np.ndarray
    chances: np.ndarray
    """Of each having been drawn."""


class Gradients(NamedTuple):
    """What one batch gives."""

    loss: float
    ids: np.ndarray
    """The tokens whose vectors and biases `weights` has rows for."""
    weights: LstmWeights
    last_state: LstmState


def backpropagate(
    weights: LstmWeights,
    log_frequency: np.ndarray,
    state: LstmState,
    tokens: np.ndarray,
    negatives: NegativeSamples,
) -> Gradients:
    """`tokens` has a column for each text. Every row but the first is predicted from those before it."""
    vectors = weights.vectors[tokens]
    states, gates = [state], []
    for vector in vectors[:-1]:
        state, its_gates = step(weights, state, vector)
        states.append(state)
        gates.append(its_gates)
    hidden = np.stack([state.hidden for state in states])
    outputs, targets = _flat(hidden[1:]), tokens[1:].ravel()
    loss, d_targets, d_negatives = _sampled_softmax(weights, log_frequency, outputs, targets, negatives)

    d_outputs = d_negatives @ weights.vectors[negatives.ids] + d_targets[:, None] * _flat(vectors[1:])
    d_hidden, d_gates, d_inputs = _through_time(weights, states, gates, d_outputs.reshape(hidden[1:].shape))
    # A token's vector is used twice: to read it, and to predict it.
    d_vectors = np.zeros_like(vectors)
    d_vectors[:-1] = d_inputs
    d_vectors[1:] += d_targets.reshape(*tokens[1:].shape, 1) * hidden[1:]

    ids, rows = np.unique(np.concatenate([tokens.ravel(), negatives.ids]), return_inverse=True)
    d_biases = np.append(d_targets, d_negatives.sum(axis=0))
    gated_cells = np.stack(
        [thirds(its)[2] * after.cell for its, after in zip(gates, states[1:], strict=True)]
    )
    gradients = LstmWeights(
        vectors=_summed_by(rows, np.concatenate([_flat(d_vectors), d_negatives.T @ outputs]), len(ids)),
        biases=np.bincount(rows[tokens.shape[1] :], d_biases, len(ids)),
        gates=_flat(np.concatenate([vectors[:-1], hidden[:-1]], axis=-1)).T @ _flat(d_gates),
        gate_biases=_flat(d_gates).sum(axis=0),
        projection=_flat(gated_cells).T @ _flat(d_hidden),
    )
    return Gradients(loss, ids, gradients, state)


def _sampled_softmax(
    weights: LstmWeights,
    log_frequency: np.ndarray,
    outputs: np.ndarray,
    targets: np.ndarray,
    negatives: NegativeSamples,
) -> tuple[float, np.ndarray, np.ndarray]:
    """The summed loss, and its gradient at the logits of the targets and of the negative samples."""
    priors = weights.biases + log_frequency
    logits = np.einsum("ij,ij->i", outputs, weights.vectors[targets]) + priors[targets]
    others = outputs @ weights.vectors[negatives.ids].T
    others += priors[negatives.ids] - np.log(negatives.chances)
    np.exp(np.minimum(others, 30, out=others), out=others)
    others[targets[:, None] == negatives.ids] = 0
    total = others.sum(axis=1) + np.exp(logits)
    log_total = np.log(total)
    loss = float((log_total + _NORMALISING * log_total**2 - logits).sum())
    scale = (1 + 2 * _NORMALISING * log_total) / total
    others *= scale[:, None]
    return loss, np.exp(logits) * scale - 1, others


def _through_time(
    weights: LstmWeights, states: list[LstmState], gates: list[np.ndarray], d_outputs: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each step, the gradients at its hidden state, before its sigmoids, and at its input vector."""
    d_hidden, d_inputs = d_outputs.copy(), np.empty_like(d_outputs)
    d_gates = np.empty((len(gates), *gates[0].shape), d_outputs.dtype)
    d_cell, d_from_later = (np.zeros_like(part, d_outputs.dtype) for part in states[0])
    for time in reversed(range(len(gates))):
        input_gate, candidate_sigmoid, output_gate = thirds(gates[time])
        d_input_gate, d_candidate_sigmoid, d_output_gate = thirds(d_gates[time])
        d_hidden[time] += d_from_later
        d_gated_cell = d_hidden[time] @ weights.projection.T
        d_cell += d_gated_cell * output_gate
        d_output_gate[:] = d_gated_cell * states[time + 1].cell
        d_input_gate[:] = d_cell * (2 * candidate_sigmoid - 1 - states[time].cell)
        d_candidate_sigmoid[:] = d_cell * 2 * input_gate
        d_gates[time] *= gates[time] * (1 - gates[time])
        d_cell *= 1 - input_gate
        d_inputs[time], d_from_later = np.split(d_gates[time] @ weights.gates.T, 2, axis=-1)
    return d_hidden, d_gates, d_inputs


def _summed_by(rows: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    """Adds each row of `values` to the row that `rows` gives. NumPy does so much faster in one dimension."""
    width = values.shape[-1]
    sums = np.zeros((count, width), values.dtype)
    np.add.at(sums.ravel(), (rows[:, None] * width + np.arange(width)).ravel(), values.ravel())
    return sums


def _flat(array: np.ndarray) -> np.ndarray:
    return array.reshape(-1, array.shape[-1])
