"""Lists what a word may have been meant as, with the evidence of its letters for each."""

from collections.abc import Iterable
from functools import lru_cache
from math import log

from rapidfuzz.distance import OSA, Prefix

from predictor.loaded_model import LoadedModel
from predictor.proofreading.confusions import confused_with
from predictor.proofreading.reading import Features, Reading, commonness
from predictor.proofreading.spacing import Spacing
from predictor.text.words import fold

_RIVALS, _LEAST_LIKELIHOOD = 10, 1e-7
_RAREST_RIVAL = 5e-7
_LIKELIHOOD_OF_CONFUSION = 0.1


class Alternatives:
    """Knows nothing of the context, and so can remember its answers."""

    def __init__(self, model: LoadedModel) -> None:
        self._model = model
        self._vocabulary = model.vocabulary
        self._spacing = Spacing(model)
        self._listed = model.language.corrections()
        self._rivals = lru_cache(1 << 12)(self._find_rivals)

    def of_known(self, word: str) -> list[Reading]:
        return [Reading(text, dict(features)) for text, features in self._rivals(word)]

    def of_unknown(self, word: str, expected: Iterable[str]) -> list[Reading]:
        """`expected` words are tried however unlike the letters they are."""
        listed = self._listed.get(word.lower())
        likelihoods = self._model.speller.likelihoods(word, expected, finished=True)
        if listed:
            likelihoods[listed] = 1
        found = {
            meant: self._respelling(word, meant, likelihood)
            for meant, likelihood in likelihoods.items()
            if meant != word
            and likelihood > _LEAST_LIKELIHOOD
            and meant.lower() not in self._model.language.elisions
            and not self._model.language.is_stray_letter(meant)
        }
        return [
            Reading(text, features)
            for text, features in (found | self._spacing.splits(word, is_known=False)).items()
        ]

    def of_pair(self, first: str, second: str, joins: int) -> list[Reading]:
        return [
            Reading(text, features, joins) for text, features in self._spacing.joins(first, second).items()
        ]

    def _find_rivals(self, word: str) -> list[tuple[str, Features]]:
        frequency = self._vocabulary.frequency
        confused = confused_with(word, self._model.language.code)
        likelihoods = self._model.speller.likelihoods(word, confused, finished=True)
        rivals = [
            meant
            for meant in likelihoods
            if meant != word
            and not self._are_variants(word, meant)
            and frequency(meant) > _RAREST_RIVAL
            and not self._model.language.is_stray_letter(meant)
            and (meant == self._vocabulary.usual_case(meant) or meant.lower() == word)
            and not (meant.lower() == word.lower() and meant.islower())
        ]
        rivals.sort(key=lambda meant: -likelihoods[meant] * frequency(meant) ** 0.7)
        found = {meant: self._respelling(word, meant, likelihoods[meant]) for meant in rivals[:_RIVALS]}
        for meant in confused:
            likelihood = max(likelihoods.get(meant, 0), _LIKELIHOOD_OF_CONFUSION)
            found[meant] = self._respelling(word, meant, likelihood) | {"confused": 1}
            # Such words are swapped whole, so `have` is as near to `of` as `off` is.
            found[meant]["edits"] = min(found[meant]["edits"], 1)
        return list((found | self._spacing.splits(word, is_known=True)).items())

    def _are_variants(self, word: str, other: str) -> bool:
        """Such as `colour` and `color`, which are both right."""
        spellings = self._model.variants.spellings
        return any(
            each.respellings.get(word) == other or each.respellings.get(other) == word for each in spellings
        )

    def _is_possessive(self, word: str) -> bool:
        return word.endswith("'s") and word.lower() not in self._model.safety.function_words

    def _respelling(self, word: str, meant: str, likelihood: float) -> Features:
        key, meant_key = fold(word), fold(meant)
        if word.lower() == meant.lower():
            return {"recased": 1}
        stem = Prefix.similarity(key, meant_key)
        return {
            "likelihood": log(likelihood),
            "edits": OSA.distance(key, meant_key),
            "frequency": commonness(meant, self._model),
            "same_letters": key == meant_key,
            "apostrophe_added": key == meant_key and "'" in meant and not self._is_possessive(meant),
            "possessive": self._is_possessive(meant) and not word.endswith("'s"),
            "same_start": stem > 0,
            "same_end": key[-1:] == meant_key[-1:],
            "longer": len(meant_key) > len(key),
            "shorter": len(meant_key) < len(key),
            "ending_added": stem == len(key) < len(meant_key),
            "ending_dropped": stem == len(meant_key) < len(key),
            "capital_added": word[0].islower() and meant[0].isupper() and not meant.startswith("I'"),
            "capital_dropped": word[0].isupper() and meant[0].islower(),
        }
