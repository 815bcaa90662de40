"""Tells a right word that the model lacks from a misspelling, by a model of how its words are spelt."""

from collections import Counter
from functools import cached_property, lru_cache
from math import exp, log

from predictor.loaded_model import LoadedModel
from predictor.proofreading.fit import NgramFit
from predictor.proofreading.spacing import Spacing

# A model that meets more new words than this lacks many ordinary endings and compounds.
_SPARSE = 0.025
_ORDER, _SAMPLE, _SMOOTHING = 4, 20_000, 5
# How many times likelier than a new word a slip must be.
_ODDS = 100
_SPACE_MISSING = 0.005


class NewWords:
    def __init__(self, model: LoadedModel) -> None:
        self._model = model
        self._listed = model.language.corrections()
        self._spacing, self._ngrams = Spacing(model), NgramFit(model.ngrams)
        self.is_plausible = lru_cache(1 << 12)(self._is_plausible)

    def _is_plausible(self, word: str) -> bool:
        """Never, for a model that knows nearly every word of its language."""
        model = self._model
        if model.vocabulary.unknown_frequency < _SPARSE or word.lower() in self._listed or not word.isalpha():
            return False
        as_slip = sum(model.speller.meant_words(word).values())
        as_slip += _SPACE_MISSING * sum(
            exp(self._ngrams.log_probability(split.split()))
            for split in self._spacing.splits(word, is_known=False)
            if " " in split
        )
        return as_slip < _ODDS * model.vocabulary.unknown_frequency * exp(self._log_spelling(word.lower()))

    def _log_spelling(self, word: str) -> float:
        """The log probability of the letters, by interpolated n-grams of letters."""
        letters, counts, total = f" {word} ", self._counts, 0.0
        for end in range(1, len(letters)):
            chance = 1 / 30
            for start in range(end, max(end - _ORDER, -1), -1):
                seen, seen_before = counts[letters[start : end + 1]], counts[letters[start:end]]
                chance = (seen + _SMOOTHING * chance) / (seen_before + _SMOOTHING)
            total += log(chance)
        return total

    @cached_property
    def _counts(self) -> Counter[str]:
        words = self._model.vocabulary.words
        text = " ".join(words[:: 1 + len(words) // _SAMPLE]).lower()
        return Counter(text[start : start + size] for size in range(_ORDER + 1) for start in range(len(text)))
