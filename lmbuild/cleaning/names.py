"""Finds the names that only one source has, such as a story's characters or a blog's authors."""

from collections.abc import Callable, Sequence

import numpy as np

from lmbuild.arrays import Integers
from lmbuild.cleaning.splitting import Sentences
from lmbuild.recipe import Source


class NameSpread:
    """Notes which sources use each token."""

    def __init__(self, sources: Sequence[Source], token_count: int) -> None:
        self._sources = sources
        # The first and last source of each token, which are the same if it has only one.
        self._first = np.full(token_count, len(sources), dtype=np.int32)
        self._last = np.full(token_count, -1, dtype=np.int32)

    def add(self, block: Sentences) -> None:
        """Blocks come in the order of their sources."""
        self._first[block.numbers] = np.minimum(self._first[block.numbers], block.source)
        self._last[block.numbers] = block.source

    def lone_names(self, tokens: list[str], final: Integers, is_right: Callable[[str], bool]) -> list[int]:
        """`final` gives the token that each one becomes. Without a reference source, no name is in doubt."""
        is_reference = np.array([source.reference for source in self._sources])
        if not is_reference.any():
            return []
        first, last = self._first.copy(), self._last.copy()
        np.minimum.at(first, final, self._first)
        np.maximum.at(last, final, self._last)
        is_lone = (first == last) & ~is_reference[last]
        return [
            number
            for number in np.flatnonzero(is_lone[final]).tolist()
            if (word := tokens[final[number]])[0].isupper() and not is_right(word)
        ]
