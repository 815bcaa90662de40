"""Finds the words that the typed letters may have been meant for."""

from collections.abc import Iterable
from functools import lru_cache
from math import exp

import numpy as np

from predictor.model.vocabulary import Vocabulary, largest
from predictor.spelling.costs import EditCosts
from predictor.spelling.error_model import ErrorModel
from predictor.spelling.lexicon import Lexicon
from predictor.text.words import fold

# The weight of the edit costs beside right letters, when a misspelling is a whole word and when only a start.
_WHOLE, _START = 1.1, 0.015
# A few letters are far more often the start of a word than a whole one gone wrong.
_WHEN_SHORT = {2: 0.02, 3: 0.2, 4: 0.8}
_SHARPNESS = 0.85
# Someone who spells by ear makes several changes at once, so together they cost less.
_BY_EAR, _SAME_SOUND, _LIKE_SOUND = 0.2, 0.2, 0.5
_CANDIDATES = 25
_EXPECTED_COMMONNESS = -3.5
# The log probability of a new word's or name's spelling: so much, and so much more for each letter.
_NEW_WORD, _NEW_NAME, _NEW_NAME_AT_START, _NEW_LETTER = -6.3, -0.6, -3.2, -2.0


class Speller:
    """Holds nothing that changes, so any thread may use it."""

    def __init__(self, vocabulary: Vocabulary, language: str) -> None:
        self._errors = errors = ErrorModel.of(language)
        self._vocabulary = vocabulary
        self._lexicon = Lexicon(vocabulary, errors)
        self._costs = EditCosts(errors, self._lexicon.letters)
        self.has_neighbour = self._lexicon.has_neighbour
        self.looks_misspelt = lru_cache(maxsize=1 << 14)(self._looks_misspelt)

    def likelihoods(
        self, typed: str, expected: Iterable[str] = (), *, finished: bool = False
    ) -> dict[str, float]:
        """P(typed letters | word) for the likeliest words, among the vocabulary and those `expected`."""
        key = fold(typed)
        if not self.knows_letters(key):
            return {}
        extra: dict[str, list[str]] = {}
        for word in expected:
            extra.setdefault(fold(word), []).append(word)
        (heard,) = self._errors.by_ear([key])
        (sound,) = self._errors.blurred([heard])
        commonness = self._lexicon.shortlist(key, sound) | dict.fromkeys(extra, _EXPECTED_COMMONNESS)
        keys = sorted(commonness)
        if not keys:
            return {}
        whole, start = self._costs.costs(key, keys)
        if len(key) > 3:
            by_ear = self._errors.by_ear(keys)
            for own, others, share in (
                (heard, by_ear, _SAME_SOUND),
                (sound, self._errors.blurred(by_ear), _LIKE_SOUND),
            ):
                whole = _if_alike(whole, [other == own for other in others], share)
                start = _if_alike(start, [other.startswith(own) for other in others], share)
        likelihoods = _WHOLE * np.exp(-_SHARPNESS * whole.astype(np.float64))
        if not finished:
            likelihoods += _START * np.exp(-_SHARPNESS * start.astype(np.float64))
            likelihoods *= _WHEN_SHORT.get(len(key), 1)
        best = largest(likelihoods * np.exp([commonness[key] for key in keys]), _CANDIDATES).tolist()
        return {
            word: likelihood
            for place in best
            if (likelihood := likelihoods.item(place))
            for word in (*self._vocabulary.spelt(keys[place]), *extra.get(keys[place], ()))
        }

    def meant_words(self, typed: str) -> dict[str, float]:
        """With no context, the probability that a word is meant and is typed as these letters."""
        frequency = self._vocabulary.frequency
        return {
            word: frequency(word) * chance for word, chance in self.likelihoods(typed, finished=True).items()
        }

    def knows_letters(self, key: str) -> bool:
        """False for a word in another script, which is no misspelling of ours."""
        return 2 * sum(map(self._lexicon.letters.__contains__, key)) > len(key)

    def _looks_misspelt(self, word: str, starts_sentence: bool) -> bool:
        """Whether a word that the vocabulary lacks is likelier a misspelling than a new word or name."""
        as_new = _NEW_WORD
        if word[0].isupper():
            as_new = _NEW_NAME_AT_START if starts_sentence else _NEW_NAME
        return sum(self.meant_words(word).values()) > exp(as_new + _NEW_LETTER * len(word))


def _if_alike(costs: np.ndarray, sounds_alike: list[bool], share: float) -> np.ndarray:
    return np.where(sounds_alike, np.minimum(costs, _BY_EAR + share * costs), costs)
