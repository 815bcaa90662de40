"""Combines every source into one probability for the next word."""

from collections.abc import Mapping
from functools import cached_property
from itertools import chain

import numpy as np

from predictor.model.ngrams import NextWord
from predictor.ranking.trust import Trust, fitted_trust, signs
from predictor.sources.tally import Source
from predictor.text.tokens import is_word
from predictor.text.words import fold

_LARGE_STORE = 200_000


class Mixture:
    """Serves all the keystrokes of one word."""

    def __init__(self, model: NextWord, sources: list[Source], leanings: Mapping[str, float]) -> None:
        """`leanings` say, by name, how much better or worse than usual a source has served this writer."""
        self.model = model
        self.sources = sources
        self.signs = [signs(source.tally, model) for source in sources]
        self._leanings = leanings
        self._trust = fitted_trust("recurrent" if model.has_recurrent else "ngram")
        self._shares = self._shares_by(self._trust)
        self._has_context = np.array([source.order > 1 for source in sources], dtype=bool)[:, None]
        self._totals = np.array([1, 1, 1, *(source.tally.total for source in sources)])[:, None]
        self._nominees: dict[tuple[str, int], frozenset[str]] = {}

    def nominees(self, key: str, count: int) -> frozenset[str]:
        """Words whose folded spelling starts with `key`, and a few tokens that are no words."""
        if (key, count) not in self._nominees:
            words = self.model.nominees(key, count)
            for source in self.sources:
                # A large store has words for every context and letter, and scoring many is slow.
                is_crowded = source.family == "writer" and (
                    source.order > 1 or source.tally.uses > _LARGE_STORE
                )
                words += source.tally.heaviest(key, (count + 2) // 3 if is_crowded else count)
            self._nominees[key, count] = frozenset(words)
        return self._nominees[key, count]

    def used_words(self, key: str, count: int) -> list[str]:
        """Those that the document and the writer use most, among the words that start with `key`."""
        tallies = (source.tally for source in self.sources if source.order == 1)
        return [word for tally in tallies for word in tally.heaviest(key, count)]

    def evidence(self, words: list[str]) -> np.ndarray:
        """A column of probabilities for each word: the model's three views, and then each source's."""
        weights = chain.from_iterable([source.tally.weights(words) for source in self.sources])
        rows = np.concatenate([*self.model.views(words), np.fromiter(weights, np.float64)])
        evidence: np.ndarray = rows.reshape(len(self._totals), len(words)) / self._totals
        return evidence

    def combine(self, evidence: np.ndarray, neural: np.ndarray | None = None) -> np.ndarray:
        trust = self._trust if neural is None else fitted_trust("neural")
        shares = self._shares if neural is None else self._neural_shares
        probabilities: np.ndarray = shares @ trust.opinions(evidence, self._has_context, neural)
        return probabilities

    def probabilities(self, words: list[str]) -> dict[str, float]:
        return dict(zip(words, self.combine(self.evidence(words)).tolist(), strict=True))

    @cached_property
    def habits(self) -> dict[str, float]:
        """The likeliest words that the writer has used after the last two, with their probabilities."""
        words = {word for source in self.sources if source.order > 2 for word in source.tally.heaviest("", 2)}
        return self.probabilities(sorted(filter(is_word, words))) if words else {}

    def is_in_document(self, word: str) -> bool:
        """Whether the word has followed the last one in this document."""
        return any(
            any(source.tally.weights([word]))
            for source in self.sources
            if source.order == 2 and source.family == "document"
        )

    def merits(self, word: str) -> list[tuple[str, float]]:
        """Each source's part in the word that came, less its part in all the words that start alike."""
        words = [word, *sorted(self.nominees(fold(word)[:1], 10) - {word})]
        parts = self._shares[:, None] * self._trust.opinions(self.evidence(words), self._has_context, None)
        merits = parts[:, 0] / parts[:, 0].sum() - parts.sum(axis=1) / parts.sum()
        return list(zip((source.name for source in self.sources), merits[1:].tolist(), strict=True))

    @cached_property
    def _neural_shares(self) -> np.ndarray:
        return self._shares_by(fitted_trust("neural"))

    def _shares_by(self, trust: Trust) -> np.ndarray:
        """The model's, and then each source's."""
        weights = [
            trust.weight(source.kind, found, self._leanings.get(source.name, 0))
            for source, found in zip(self.sources, self.signs, strict=True)
        ]
        whole = 1 + sum(weights)
        return np.array([weight / whole for weight in (1, *weights)])
