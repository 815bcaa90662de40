"""After a hyphen, predicts the rest of the hyphenated words that start with what stands before it."""

from collections.abc import Callable

from predictor.loaded_model import LoadedModel
from predictor.model.vocabulary import prefix_range
from predictor.scorers.counts import CountsPrediction, Followers
from predictor.scorers.interface import Prediction, Query, Scorer
from predictor.text.words import compound_start, fold

# A word that the writer uses counts as much as a common one of the corpus.
_OWN_WORD = 1e-5


class CompoundScorer(Scorer):
    def __init__(self, model: LoadedModel, own_words: Callable[[str], list[str]]) -> None:
        """`own_words` gives those of the document and the writer that start with some folded letters."""
        self._model = model
        self._own_words = own_words
        self._start = ""

    def observe(self, before: str, after: str) -> bool:
        self._start = compound_start(before, self._model.language).lower()
        return False  # The document's scorer tells when the text has changed.

    def predict(self, query: Query) -> list[Prediction]:
        if not self._start or query.phrase:
            return []
        vocabulary, key, weights = self._model.vocabulary, fold(self._start), dict[str, float]()
        known = vocabulary.words[slice(*prefix_range(vocabulary.keys, key))]
        own = self._own_words(key)
        for word in (word for word in {*known, *own} if word.lower().startswith(self._start)):
            rest = word[len(self._start) :]
            weights[rest] = weights.get(rest, 0) + vocabulary.frequency(word) + _OWN_WORD * (word in own)
        if not any(weights.values()):
            return []
        return [CountsPrediction(Followers(dict(sorted(weights.items())), len(weights)), "compound", 2)]
