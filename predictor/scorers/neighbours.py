"""Finds what the writer wrote when the neural model was last in a like state (Khandelwal et al. 2020)."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from predictor.model.vocabulary import largest
from predictor.personal.reader import PersonalReader
from predictor.personal.states import StatePassage, shortened, stored_passages

_NEIGHBOURS = 32
_TEMPERATURE, _LEAST_COSINE = 0.09, 0.3
# Beside the model's weight of 1, the neighbours weigh this times a root of their nearness.
_WEIGHT, _ROOT = 1.0, 0.45
_FEWEST_STATES = 20
_MOST_SEARCHES_KEPT = 64


class Votes(NamedTuple):
    """The neighbours' weight for each word or mark, and for all together."""

    weights: dict[str, float]
    total: float

    def mixed_with(self, words: list[str], probabilities: np.ndarray) -> np.ndarray:
        weights = np.array([self.weights.get(word, 0) for word in words])
        mixed: np.ndarray = (probabilities + weights) / (1 + self.total)
        return mixed


class Neighbours:
    """The stored states of one neural model, ready to be searched."""

    def __init__(self, personal: PersonalReader, model: str) -> None:
        self._personal = personal
        self._model = model
        self._listed: list[object] = []
        self._tokens: list[str] = []
        self._nearest: dict[bytes, list[tuple[str, int, float]]] = {}

    def refresh(self) -> None:
        """Catches up with changes to the store."""
        if len(self._nearest) > _MOST_SEARCHES_KEPT:
            self._nearest.clear()
        if not self._personal.refresh():
            return
        rows = self._personal.rows
        # An id alone would not do, since that of a forgotten passage is used again.
        listed = rows("SELECT id, origin, CAST(tokens AS BLOB) FROM states WHERE model = ?", self._model)
        if listed != self._listed:
            self._listed = listed
            self._nearest.clear()
            self._index(list(stored_passages(rows, self._model)))

    def votes(self, state: np.ndarray, *, only_shared: bool) -> Votes:
        """With `only_shared`, each word loses the document that speaks most for it.

        So nothing is offered unprompted that only one document has taught.
        """
        by_document: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        for token, origin, nearness in self._neighbours_of(state):
            by_document[token][origin] += nearness
        weights = {
            token: sum(sorted(its.values())[: -1 if only_shared else None])
            for token, its in by_document.items()
        }
        nearness = sum(weights.values())
        total = _WEIGHT * nearness**_ROOT
        return Votes({token: total * weight / nearness for token, weight in weights.items() if weight}, total)

    def _index(self, passages: list[StatePassage]) -> None:
        self._tokens = [token for passage in passages for token in passage.tokens]
        self._origins = [passage.origin for passage in passages for _ in passage.tokens]
        if len(self._tokens) < _FEWEST_STATES:
            self._tokens = []
            return
        states = np.concatenate([passage.states for passage in passages], dtype=np.float32)
        self._mean = states.mean(axis=0)
        states -= self._mean
        # A few directions vary far more than the rest, and would decide alone. This half whitens them.
        variances, directions = np.linalg.eigh(states.T @ states)
        self._whitening = directions / (variances + 0.1 * variances.mean() + 1) ** 0.25
        self._keys = _unit(states @ self._whitening)

    def _neighbours_of(self, state: np.ndarray) -> list[tuple[str, int, float]]:
        short = shortened(state)
        if self._tokens and short.tobytes() not in self._nearest:
            cosines = self._keys @ _unit((short - self._mean) @ self._whitening)
            self._nearest[short.tobytes()] = [
                (self._tokens[at], self._origins[at], float(np.exp((cosines[at] - 1) / _TEMPERATURE)))
                for at in largest(cosines, _NEIGHBOURS).tolist()
                if cosines[at] > _LEAST_COSINE
            ]
        return self._nearest.get(short.tobytes(), [])


def _unit(vectors: np.ndarray) -> np.ndarray:
    vectors /= np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9
    return vectors
