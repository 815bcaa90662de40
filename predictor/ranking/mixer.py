"""Combines every scorer's prediction into one probability for the next word."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from predictor.model.ngrams import NgramModel
from predictor.ranking.weights import MixWeights, features, fitted_weights
from predictor.scorers.counts import CountsPrediction
from predictor.scorers.interface import Prediction
from predictor.scorers.ngram import NgramPrediction
from predictor.text.tokens import is_word
from predictor.text.words import fold

Rescored = tuple[str, np.ndarray]
"""The name of a second-pass prediction, and its probabilities."""


class Mixture:
    """Serves all the keystrokes of one word."""

    def __init__(
        self, model: NgramModel, predictions: Sequence[Prediction], biases: Mapping[str, float]
    ) -> None:
        """Models come weakest first. `biases` say how well each kind of counts has served this writer."""
        self._model = model
        self._biases = biases
        self.counts = [each for each in predictions if isinstance(each, CountsPrediction)]
        self.models = [each for each in predictions if not isinstance(each, CountsPrediction)]
        self.ngram = next(each for each in self.models if isinstance(each, NgramPrediction))
        self.names = ["frequency", *(each.name for each in self.models + self.counts)]
        """What each row of `evidence` is from."""
        self.features = [features(each.counts, self.ngram) for each in self.counts]
        self._has_context = np.array([each.order > 1 for each in self.counts], dtype=bool)[:, None]
        self._shares: dict[str, np.ndarray] = {}
        self._nominees: dict[tuple[str, int], frozenset[str]] = {}

    def nominees(self, key: str, count: int) -> frozenset[str]:
        """Words whose folded spelling starts with `key`, and a few tokens that are no words."""
        if (key, count) not in self._nominees:
            nominated = (each.nominate(key, count) for each in self.models + self.counts)
            self._nominees[key, count] = frozenset().union(*nominated)
        return self._nominees[key, count]

    def used_words(self, key: str, count: int) -> list[str]:
        """Those that the document and the writer use most, among the words that start with `key`."""
        return [word for each in self.counts if each.order == 1 for word in each.counts.heaviest(key, count)]

    def evidence(self, words: list[str]) -> np.ndarray:
        """The probabilities, with a column for each word and a row for each of `names`."""
        frequency = self._model.priors(words)
        return np.array([frequency, *(each.score(words, frequency) for each in self.models + self.counts)])

    def combine(self, evidence: np.ndarray, rescored: Rescored | None = None) -> np.ndarray:
        shares, components = self._parts(evidence, rescored)
        probabilities: np.ndarray = shares @ components
        return probabilities

    def probabilities(self, words: list[str]) -> dict[str, float]:
        return dict(zip(words, self.combine(self.evidence(words)).tolist(), strict=True))

    @cached_property
    def habits(self) -> dict[str, float]:
        """The likeliest words that the writer has used after the last two, with their probabilities."""
        words = {word for each in self.counts if each.order > 2 for word in each.counts.heaviest("", 2)}
        return self.probabilities(sorted(filter(is_word, words))) if words else {}

    def has_counted(self, name: str, word: str) -> bool:
        return any(any(each.counts.weights([word])) for each in self.counts if each.name == name)

    def gradients(self, word: str) -> list[tuple[str, float]]:
        """For each bias, the gradient of the log probability of `word` among those that start alike."""
        words = [word, *sorted(self.nominees(fold(word)[:1], 10) - {word})]
        shares, components = self._parts(self.evidence(words), None)
        parts = shares[:, None] * components
        gradients = parts[:, 0] / parts[:, 0].sum() - parts.sum(axis=1) / parts.sum()
        return list(zip((each.bias_name for each in self.counts), gradients[1:].tolist(), strict=True))

    def _parts(self, evidence: np.ndarray, rescored: Rescored | None) -> tuple[np.ndarray, np.ndarray]:
        """The share of each component of the mixture, and its probabilities."""
        strongest, second_pass = rescored or (self.models[-1].name, None)
        weights = fitted_weights(strongest, self._model.manifest.language.code)
        if strongest not in self._shares:
            self._shares[strongest] = self._shares_by(weights)
        first_counts = 1 + len(self.models)
        models = dict(zip(self.names, evidence[:first_counts], strict=False))
        components = weights.components(models, evidence[first_counts:], self._has_context, second_pass)
        return self._shares[strongest], components

    def _shares_by(self, weights: MixWeights) -> np.ndarray:
        shares = [1.0]
        for each, its_features in zip(self.counts, self.features, strict=True):
            shares.append(weights.of_counts(each.name, its_features, self._biases.get(each.bias_name, 0)))
        whole = sum(shares)
        return np.array([share / whole for share in shares])
