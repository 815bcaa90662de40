"""Quickly shortlists the words that look or sound like the typed letters."""

from bisect import bisect_left
from collections import Counter
from collections.abc import KeysView
from functools import cached_property

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from predictor.model.vocabulary import Vocabulary, largest, prefix_range
from predictor.spelling.error_model import ErrorModel

# Rarer words are completed but never offered as corrections.
_WORDS = 45_000
# These are compared whatever their first sound.
_COMMON_WORDS = 1000
_MOST_LETTERS = 44
_SHORTLIST, _COMPARED_BY_LETTERS = 75, 4
_RARE = -6.5
_EDIT_COST, _UNTYPED_SHARE, _SAME_SOUNDS = 1.6, 0.35, 2.5


class _Bucket:
    """Words that are compared with the typed letters together."""

    def __init__(self, keys: np.ndarray, sounds: np.ndarray, commonness: np.ndarray) -> None:
        self._keys, self._commonness = keys, commonness
        self._sounds: list[str] = sounds.tolist()
        self._key_lengths, self._sound_lengths = (
            np.fromiter(map(len, strings), np.float32) for strings in (keys.tolist(), self._sounds)
        )

    def nearest(self, key: str, sound: str, count: int) -> dict[str, float]:
        """All are compared by sound, and the most promising by letters too."""
        cost, is_start = _edit_costs(sound, self._sounds, self._sound_lengths)
        score = self._commonness - cost + _SAME_SOUNDS * is_start
        places = largest(score, _COMPARED_BY_LETTERS * count)
        cost, _ = _edit_costs(key, self._keys[places].tolist(), self._key_lengths[places])
        places = places[largest(score[places] - cost, count)]
        return dict(zip(self._keys[places].tolist(), self._commonness[places].tolist(), strict=True))


def _edit_costs(typed: str, strings: list[str], lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Also whether each string needs no edit but more letters, which may simply be still to come."""
    distances = cdist([typed], strings, scorer=OSA.distance, dtype=np.float32)[0]
    untyped = np.maximum(lengths - len(typed), 0)
    return _EDIT_COST * (distances - (1 - _UNTYPED_SHARE) * untyped), distances == untyped


class Lexicon:
    """The words that may be corrections, by their first sound."""

    def __init__(self, vocabulary: Vocabulary, errors: ErrorModel) -> None:
        self._vocabulary = vocabulary
        ids = np.sort(largest(vocabulary.frequencies, _WORDS))
        keys = np.array(vocabulary.keys, dtype=object)[ids]
        is_first = np.append(True, keys[1:] != keys[:-1])[: len(keys)]
        keys, commonness = keys[is_first], 0.5 * np.log(vocabulary.frequencies[ids[is_first]] + 1e-12)
        sounds = np.array(errors.blurred(errors.by_ear(keys.tolist())), dtype=object)
        first_sounds = sounds.astype("U1")
        self._buckets = {
            first: _Bucket(keys[places], sounds[places], commonness[places])
            for first in set(first_sounds.tolist())
            for places in [np.flatnonzero(first_sounds == first)]
        }
        common = largest(commonness, _COMMON_WORDS)
        self._common = _Bucket(keys[common], sounds[common], commonness[common])
        letters = Counter("".join(keys[:: 1 + len(keys) // 5000])).most_common(_MOST_LETTERS)
        self.letters = "".join(letter for letter, _ in letters if letter < "\uffff")

    def shortlist(self, key: str, sound: str) -> dict[str, float]:
        """Folded spellings, each with half the log of its frequency."""
        if not key or not self._buckets:
            return {}
        found = {}
        if len(key) > 3 and not range(*prefix_range(self._vocabulary.keys, key)):
            found = dict.fromkeys(self._with_another_start(key), _RARE)
        if len(key) > 2 and (bucket := self._buckets.get(sound[:1])):
            found |= bucket.nearest(key, sound, _SHORTLIST)
        return found | self._common.nearest(key, sound, _SHORTLIST // 3)

    def has_neighbour(self, key: str) -> bool:
        """Whether some word of the vocabulary is at most one slip away."""
        cuts = [(key[:place], key[place:]) for place in range(len(key) + 1)]
        slips = [start + rest[1:2] + rest[:1] + rest[2:] for start, rest in cuts]
        for letter in ("", *self.letters):
            slips += [start + letter + rest[dropped:] for start, rest in cuts for dropped in (0, 1)]
        return not self._keys.isdisjoint(slips)

    @cached_property
    def _keys(self) -> KeysView[str]:
        return dict.fromkeys(self._vocabulary.keys).keys()  # The garbage collector is slow to walk a set.

    def _with_another_start(self, key: str) -> list[str]:
        """A slip on the first letter puts a word on another bucket."""
        every_key = self._vocabulary.keys
        starts = [key[1:], key[1] + key[0] + key[2:]]
        starts += (letter + rest for letter in self.letters for rest in (key, key[1:]))
        firsts = ((start, every_key[bisect_left(every_key, start) % len(every_key)]) for start in starts)
        return [first for start, first in firsts if first.startswith(start)]
