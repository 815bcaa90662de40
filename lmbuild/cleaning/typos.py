"""Finds the corpus's own misspellings, so that a model does not offer them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from lmbuild.arrays import Integers
from predictor.text.tokens import is_word

# Below this many words of edited text, a word's absence from it shows nothing.
_ENOUGH_TEXT = 5_000_000
_COMMONER = 30
_EDITED_SHARE = 0.05
_VOUCHED_BY_USE = 10
_STRETCHED = re.compile(r"(.)\1\1")


class Slips:
    """Finds the words that are one letter's slip from another."""

    def __init__(self, counts: Mapping[str, int]) -> None:
        self._counts = counts
        self._commonest_near: dict[str, int] = defaultdict(int)
        for word, count in counts.items():
            for shortened in _shortenings(word) if count >= _COMMONER else ():
                self._commonest_near[shortened] = max(self._commonest_near[shortened], count)

    def has_far_commoner_neighbour(self, word: str) -> bool:
        least = _COMMONER * self._counts[word]
        return any(self._commonest_near.get(shortened, 0) >= least for shortened in _shortenings(word))


def likely_typos(tokens: list[str], edited_counts: Integers, counts: Integers) -> list[int]:
    """Words, hardly used in edited text, that are rare, stretched or one slip from a far commoner word."""
    if edited_counts.sum() < _ENOUGH_TEXT:
        return []
    edited: Counter[str] = Counter()
    seen: Counter[str] = Counter()
    for token, edited_count, count in zip(tokens, edited_counts.tolist(), counts.tolist(), strict=True):
        if is_word(token) and "-" not in token:
            edited[token.lower()] += edited_count
            seen[token.lower()] += count
    slips = Slips(seen)

    def is_typo(word: str, count: int) -> bool:
        if edited[word] >= max(2, _EDITED_SHARE * count):
            return False
        if (not edited[word] and count < _VOUCHED_BY_USE) or _STRETCHED.search(word):
            return True
        return slips.has_far_commoner_neighbour(word)

    typos = {word for word, count in seen.items() if is_typo(word, count)}
    return [number for number, token in enumerate(tokens) if token.lower() in typos]


def _shortenings(word: str) -> Iterator[str]:
    """Two words are one slip apart if they share one of these."""
    yield word
    yield from (word[:place] + word[place + 1 :] for place in range(len(word)))
