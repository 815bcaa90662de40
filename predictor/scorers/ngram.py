"""The n-gram model as a scorer: the index nominates words, and KenLM scores them."""

from math import log10

import numpy as np

from predictor.model.ngrams import NextWord, NgramModel
from predictor.model.vocabulary import prefix_range
from predictor.scorers.interface import Prediction, Query, Scorer
from predictor.text.tokens import UNKNOWN

_COMMON, _RAREST = 1e-2, 1e-6
# Where the vocabulary has more words than this for the letters, no formed word would beat them.
_FEW_WORDS = 20


class NgramScorer(Scorer):
    def __init__(self, ngrams: NgramModel, *, beside_lstm: bool) -> None:
        self._ngrams = ngrams
        self._beside_lstm = beside_lstm

    def predict(self, query: Query) -> list[Prediction]:
        next_word = self._ngrams.after(query.last_tokens(self._ngrams.kenlm.order - 1))
        return [NgramPrediction(self._ngrams, next_word, beside_lstm=self._beside_lstm)]


class NgramPrediction(Prediction):
    name = "ngram"

    def __init__(self, ngrams: NgramModel, next_word: NextWord, *, beside_lstm: bool) -> None:
        self._ngrams = ngrams
        self._vocabulary = ngrams.vocabulary
        self._beside_lstm = beside_lstm
        self.next_word = next_word
        last = next_word.context[-1]
        frequency = self._vocabulary.frequency(last) or (_RAREST if last == UNKNOWN else _COMMON)
        self.rarity = max(log10(_COMMON / frequency), 0)
        """0 after a common word or a mark, and about 4 after an unknown word."""
        self.depth = len(next_word.successors)
        """How many words of the context the n-grams know."""

    def nominate(self, key: str, count: int) -> list[str]:
        """No n-gram is less likely than backing off would make it. So a word that `count` others beat
        at the longest context that lists it is beaten by them in the full context too."""
        words = self._vocabulary.words
        start, stop = prefix_range(self._vocabulary.keys, key)
        formation = self._ngrams.formation
        formed = formation.completions(key, count) if formation and stop - start <= _FEW_WORDS else []
        if stop - start <= count:
            return [*words[start:stop], *self._ngrams.dictionary.completions(key), *formed]
        # Before a second letter, the LSTM's nominees are better than those of no context.
        ids = (
            [] if self._beside_lstm and len(key) < 2 else list(self._vocabulary.likeliest(start, stop, count))
        )
        for listed in self.next_word.successors:
            matching = self._ngrams.index.ids(listed if key else listed[:count])
            if key:
                matching = matching[(matching >= start) & (matching < stop)][:count]
            ids += matching.tolist()
        return [words[id_] for id_ in ids] + formed

    def score(self, words: list[str], prior: np.ndarray) -> np.ndarray:
        probabilities = self.next_word.probabilities(words)
        # KenLM gives a word that it lacks the probability of all unknown words together.
        for place, word in enumerate(words):
            if not self._vocabulary.frequency(word) and word not in self._ngrams.marks:
                probabilities[place] *= prior[place] / self._vocabulary.unknown_frequency
        return probabilities
