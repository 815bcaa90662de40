"""Lists what a word may have been meant as, with the evidence of its letters for each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import log

from rapidfuzz import process
from rapidfuzz.distance import OSA, Prefix

from predictor.loaded_model import LoadedModel
from predictor.model.vocabulary import largest
from predictor.proofreading.confusions import confused_with
from predictor.text.words import fold

Features = dict[str, float]

RAREST = 2e-8
"""The frequency of a word that the vocabulary lacks."""
_RIVALS, _LEAST_LIKELIHOOD = 10, 1e-7
# Rare words are no rivals to a right one, nor parts of it.
_RAREST_RIVAL, _RAREST_PART, _RAREST_SHORT_PART = 5e-7, 1e-6, 1e-4
_COMMON_WORDS, _SHORTEST_LOOSE_JOIN = 4000, 5
_LIKELIHOOD_OF_CONFUSION = 0.02


@dataclass
class Reading:
    """What one word, or two neighbours, may stand for."""

    text: str
    """In the models' case. It may be several words."""
    features: Features
    joins: int = 0
    """-1 if it also replaces the word before, and 1 if the word after."""
    is_as_typed: bool = False


class Readings:
    """Knows nothing of the context, and so can remember its answers."""

    def __init__(self, model: LoadedModel) -> None:
        self._model = model
        self._vocabulary = model.vocabulary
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
            if meant != word and likelihood > _LEAST_LIKELIHOOD and self._is_plain_word(meant)
        }
        return [Reading(text, features) for text, features in (found | dict(self._splits(word, 3))).items()]

    def of_pair(self, first: str, second: str, joins: int) -> list[Reading]:
        """The words that two neighbours make, exactly or with one letter changed: `all ways`."""
        key = fold(first + second)
        words = dict.fromkeys(self._vocabulary.spelt(key)[:1], 0)
        if not words and len(key) >= _SHORTEST_LOOSE_JOIN:
            near = process.extract(key, self._long_words.get(key[0], ()), scorer=OSA.distance, score_cutoff=1)
            # A word that is hardly longer than one of the two would swallow the other.
            words = {word: 1 for word, _, _ in near if len(word) > max(len(first), len(second)) + 1}
        return [
            Reading(word, {"join": 1, "loose_join": edits, "join_frequency": self._commonness(word)}, joins)
            for word, edits in words.items()
            if self._model.is_known(word) and (edits or not word.endswith("'s") or second == "s")
        ]

    def _find_rivals(self, word: str) -> list[tuple[str, Features]]:
        frequency = self._vocabulary.frequency
        confused = confused_with(word, self._model.language.code)
        likelihoods = self._model.speller.likelihoods(word, confused, finished=True)
        rivals = [
            meant
            for meant in likelihoods
            if meant != word
            and frequency(meant) > _RAREST_RIVAL
            and self._is_plain_word(meant)
            and (meant == self._vocabulary.usual_case(meant) or meant.lower() == word)
            and not (meant.lower() == word.lower() and meant.islower())
        ]
        rivals.sort(key=lambda meant: -likelihoods[meant] * frequency(meant) ** 0.7)
        found = {meant: self._respelling(word, meant, likelihoods[meant]) for meant in rivals[:_RIVALS]}
        for meant in confused:
            likelihood = max(likelihoods.get(meant, 0), _LIKELIHOOD_OF_CONFUSION)
            found[meant] = self._respelling(word, meant, likelihood) | {"confused": 1}
        return list((found | dict(self._splits(word.lower(), 2))).items())

    def _respelling(self, word: str, meant: str, likelihood: float) -> Features:
        key, meant_key = fold(word), fold(meant)
        if word.lower() == meant.lower():
            return {"recased": 1}
        stem = Prefix.similarity(key, meant_key)
        return {
            "likelihood": log(likelihood),
            "edits": OSA.distance(key, meant_key),
            "frequency": self._commonness(meant),
            "same_letters": key == meant_key,
            "possessive": meant.endswith("'s") and not word.endswith("'s"),
            "same_start": stem > 0,
            "same_end": key[-1:] == meant_key[-1:],
            "longer": len(meant_key) > len(key),
            "shorter": len(meant_key) < len(key),
            "ending_added": stem == len(key) < len(meant_key),
            "ending_dropped": stem == len(meant_key) < len(key),
            "capital_added": word[0].islower() and meant[0].isupper() and not meant.startswith("I'"),
            "capital_dropped": word[0].isupper() and meant[0].islower(),
        }

    def _splits(self, word: str, most: int) -> Iterator[tuple[str, Features]]:
        for parts in self._parts(word.lower(), most):
            if len(parts) > 1:
                features: Features = {"split": len(parts) - 1, "split_shortest": min(*map(len, parts), 4) - 2}
                yield "".join(part if part.endswith("'") else part + " " for part in parts).rstrip(), features
                hyphenated = "-".join(parts)
                if len(parts) == 2 < most and self._model.tokeniser.tokens(hyphenated)[1:2] == ["-"]:
                    yield hyphenated, dict(features)

    def _parts(self, letters: str, most: int) -> Iterator[tuple[str, ...]]:
        """The ways to cut letters into everyday words. An elision gets its apostrophe back."""
        if last := self._part(letters):
            yield (last,)
        for cut in range(1, len(letters)) if most > 1 else ():
            elided = letters[:cut] + "'"
            is_elision = elided in self._model.language.elisions
            for first in filter(None, (self._part(letters[:cut]), elided if is_elision else None)):
                yield from ((first, *rest) for rest in self._parts(letters[cut:], most - 1))

    def _part(self, letters: str) -> str | None:
        word = letters if self._vocabulary.frequency(letters) else self._vocabulary.usual_case(letters)
        least = _RAREST_PART if len(letters) > 2 else _RAREST_SHORT_PART
        return (
            word if word and self._vocabulary.frequency(word) > least and self._is_plain_word(word) else None
        )

    def _is_plain_word(self, word: str) -> bool:
        """As opposed to a stray letter."""
        return len(word) > 1 or word in self._model.language.letter_words

    def _commonness(self, word: str) -> float:
        """The log of the frequency, about 0 for an ordinary word."""
        return log(max(self._vocabulary.frequency(word), RAREST) * 1e4)

    @cached_property
    def _long_words(self) -> dict[str, list[str]]:
        """The common ones, by first letter."""
        words: dict[str, list[str]] = {}
        for id_ in sorted(largest(self._vocabulary.frequencies, _COMMON_WORDS).tolist()):
            word = self._vocabulary.words[id_]
            if len(word) >= _SHORTEST_LOOSE_JOIN and word.islower():
                words.setdefault(word[0], []).append(word)
        return words
