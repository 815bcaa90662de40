"""Finds the words that a missing or a stray space hides."""

import re
from collections.abc import Iterator
from functools import cached_property
from math import log

from rapidfuzz import process
from rapidfuzz.distance import OSA

from predictor.loaded_model import LoadedModel
from predictor.model.vocabulary import largest
from predictor.proofreading.reading import Features, commonness
from predictor.ranking.splits import as_part, partings
from predictor.text.words import fold

_DOUBLED_END = re.compile(r"(?<=(.))\1$")
_FUNCTION_WORD = 8e-4
_COMMON_WORDS = 5000
_SHORTEST_LOOSE_PART, _SHORTEST_LOOSE_JOIN, _LONGEST_FUNCTION_WORD = 3, 5, 4
_LEAST_LIKELIHOOD, _MOST_LOOSE_JOINS = 1e-4, 4


class Spacing:
    def __init__(self, model: LoadedModel) -> None:
        self._model = model
        self._vocabulary = model.vocabulary

    def joins(self, first: str, second: str) -> dict[str, Features]:
        """The words that two neighbours make, exactly or nearly: `to day`, `all ways`, `a gane`."""
        model, whole = self._model, (first + second).lower()
        if second.lower() in model.language.elisions:  # It belongs to the next word, as in `il s'agit`.
            return {}
        key, parts = fold(whole), (fold(first), fold(second))
        is_misspelt = not (model.is_known(first) and model.is_known(second))
        found: dict[str, Features] = {}
        if is_misspelt:
            likelihoods = model.speller.likelihoods(key, finished=True)
            for word in sorted(likelihoods, key=lambda word: -likelihoods[word])[:_MOST_LOOSE_JOINS]:
                if likelihoods[word] > _LEAST_LIKELIHOOD:
                    found[word] = {"join_by_sound": 1, "join_likelihood": log(likelihoods[word])}
        elif len(key) >= _SHORTEST_LOOSE_JOIN:
            found = {word: {"loose_join": 1} for word in self._one_edit_from(key)}
        # A word that is as close to one of the two as to both would swallow the other.
        found = {
            word: features
            for word, features in found.items()
            if OSA.distance(fold(word), key) + (not is_misspelt)
            < min(OSA.distance(fold(word), p) for p in parts)
        }
        # A part's doubled last letter is single in the whole, as in `all so` and `un till`.
        undoubled = _DOUBLED_END.sub("", parts[0]) + _DOUBLED_END.sub("", parts[1])
        if undoubled != key:
            found |= {
                word: {"loose_join": 1} for word in self._vocabulary.spelt(undoubled)[:1] if word not in found
            }
        exact = self._vocabulary.spelt(key)[:2] or ([whole] if model.ngrams.dictionary.has(whole) else [])
        found |= {word: {"hyphenated": "-" in word, "join_possessive": word.endswith("'s")} for word in exact}
        return {
            word: features
            | {
                "join": 1,
                "join_frequency": commonness(word, model),
                "join_shortest": min(*map(len, parts), 4) - 2,
                "join_name": first.islower() and not word.islower(),
                "join_capital": not second.islower(),
            }
            for word, features in found.items()
            if model.is_known(word)
        }

    def splits(self, word: str, *, is_known: bool) -> dict[str, Features]:
        """The words that have run together in one: `verymuch`, `daccord`, `estce`, `alote`."""
        letters, found = word.lower(), dict[str, Features]()
        for pair in () if is_known else self._loose_parts(letters):
            found[" ".join(pair)] = _split_features(pair) | {"loose_split": 1}
        for parts in partings(letters, self._model, 2 if is_known else 3):
            if len(parts) > 1:
                found[" ".join(parts).replace("' ", "'")] = _split_features(parts)
                hyphenated = "-".join(parts)
                if len(parts) == 2 and not is_known and "'" not in hyphenated:
                    found[hyphenated] = _split_features(parts)
        return found

    def _loose_parts(self, letters: str) -> Iterator[tuple[str, str]]:
        """A short, common word, and then another that has a slip in it or shares a letter with it."""
        for cut in range(1, min(_LONGEST_FUNCTION_WORD, len(letters) - _SHORTEST_LOOSE_PART) + 1):
            for first in (
                as_part(letters[:cut], self._model),
                as_part(letters[:cut] + letters[cut - 1], self._model),
            ):
                if first and self._vocabulary.frequency(first) > _FUNCTION_WORD:
                    rest = letters[cut:]
                    others = self._one_edit_from(rest) if len(first) == cut else [as_part(rest, self._model)]
                    yield from ((first, other) for other in others if other)

    def _one_edit_from(self, key: str) -> list[str]:
        """Among the common words with the same first letter."""
        near = process.extract(key, self._common_words.get(key[:1], ()), scorer=OSA.distance, score_cutoff=1)
        return [word for word, _, _ in near]

    @cached_property
    def _common_words(self) -> dict[str, list[str]]:
        """By first letter, commonest first."""
        frequencies, words = self._vocabulary.frequencies, dict[str, list[str]]()
        for id_ in sorted(largest(frequencies, _COMMON_WORDS).tolist(), key=lambda id_: -frequencies[id_]):
            word = self._vocabulary.words[id_]
            if len(word) >= _SHORTEST_LOOSE_PART and word.islower():
                words.setdefault(word[0], []).append(word)
        return words


def _split_features(parts: tuple[str, ...]) -> Features:
    return {"split": len(parts) - 1, "split_shortest": min(*map(len, parts), 4) - 2}
