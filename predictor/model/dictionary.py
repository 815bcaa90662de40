"""The right words that a model's corpus lacks, or uses too seldom for its vocabulary."""

from bisect import bisect_left
from functools import cached_property
from itertools import takewhile

import numpy as np

from predictor.model.sections import words_in
from predictor.text.words import fold

# Among more words than this, the letters say too little for a word of unknown frequency to be offered.
_MOST_COMPLETIONS = 12


class Dictionary:
    def __init__(self, sections: dict[str, np.ndarray]) -> None:
        """The optional section `dictionary` has a word a line, sorted by folded spelling."""
        self._section = sections.get("dictionary")

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The first chips need none of them."""
        return () if self._section is None else words_in(self._section)

    def has(self, word: str) -> bool:
        """A name needs its capital, and any word may be given one."""
        key, lower = fold(word), word.lower()
        alike = takewhile(lambda entry: fold(entry) == key, self._from(key))
        return any(entry.lower() == lower and (entry == lower or word != lower) for entry in alike)

    def completions(self, key: str) -> list[str]:
        found = list(takewhile(lambda entry: fold(entry).startswith(key), self._from(key)))
        return found if len(found) <= _MOST_COMPLETIONS else []

    def _from(self, key: str) -> tuple[str, ...]:
        start = bisect_left(self.words, key, key=fold)
        return self.words[start : start + _MOST_COMPLETIONS + 1]
