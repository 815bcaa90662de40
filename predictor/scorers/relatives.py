"""Predicts the document's words in their other forms, since a subject comes up again with another ending."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from heapq import nlargest

from predictor.model.vocabulary import Vocabulary, prefix_range
from predictor.model.word_formation import WordFormation
from predictor.scorers.counts import CountsPrediction
from predictor.scorers.document import DocumentCounts
from predictor.scorers.interface import Prediction, Query, Scorer
from predictor.text.words import fold

# Relatives share at least this many letters, and all but the last few of the document's word.
_SHORTEST_STEM, _LAST_FEW = 4, 3
_MOST_FORMS, _MOST_BASES = 20, 4
# Evens out the forms' frequencies, since the commonest is predicted well enough without help.
_FLATTENING = 0.6


class RelativesScorer(Scorer):
    def __init__(self, document: DocumentCounts, vocabulary: Vocabulary, formation: WordFormation) -> None:
        self._document, self._vocabulary, self._formation = document, vocabulary, formation
        self._relatives = lru_cache(1 << 11)(self._find_relatives)

    def predict(self, query: Query) -> list[Prediction]:
        if query.phrase or self._document.uses <= 1:
            return []
        return [CountsPrediction(_RelativesCounts(self._document, self._relatives), "relatives", 1)]

    def _find_relatives(self, word: str) -> dict[str, float]:
        """With the share of each."""
        vocabulary, key = self._vocabulary, fold(word)
        if len(key) < _SHORTEST_STEM:
            return {}
        stem = key[: max(_SHORTEST_STEM, len(key) - _LAST_FEW)]
        ids = vocabulary.likeliest(*prefix_range(vocabulary.keys, stem), _MOST_FORMS)
        forms = self._formation.other_forms(word)
        found = {vocabulary.words[id_] for id_ in ids} | set(
            nlargest(_MOST_FORMS, forms, key=forms.__getitem__)
        )
        weights = {
            form: (vocabulary.frequency(form) or self._formation.probability(form)) ** _FLATTENING
            for form in sorted(found - {word})
        }
        total = sum(weights.values())
        return {form: weight / total for form, weight in weights.items() if weight}


class _RelativesCounts:
    """Shares out the weight of each of the document's words among its relatives."""

    def __init__(self, document: DocumentCounts, relatives: Callable[[str], dict[str, float]]) -> None:
        self._document, self._relatives = document, relatives
        self.total, self.uses, self.kinds = document.total, document.uses, document.kinds
        self._starting: dict[str, dict[str, float]] = {}

    def weights(self, words: list[str]) -> Iterable[float]:
        return (self._of_stem(fold(word)[:_SHORTEST_STEM]).get(word, 0) for word in words)

    def heaviest(self, key: str, count: int) -> list[str]:
        found = self._of_stem(key[:_SHORTEST_STEM]) if key else {}
        return nlargest(count, (word for word in found if fold(word).startswith(key)), key=found.__getitem__)

    def _of_stem(self, key: str) -> dict[str, float]:
        if key not in self._starting:
            found = self._starting[key] = {}
            bases = sorted(self._document.heaviest(key, _MOST_BASES))
            for base, weight in zip(bases, self._document.weights(bases), strict=True):
                for word, share in self._relatives(base).items():
                    found[word] = found.get(word, 0) + weight * share
        return self._starting[key]
