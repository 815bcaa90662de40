"""The n-gram model: the index nominates words, and KenLM scores them."""

import locale
import os
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from math import log10
from pathlib import Path

import kenlm

from predictor.errors import ModelError
from predictor.model.index import SuccessorIndex
from predictor.model.manifest import BINARY, INDEX, Manifest
from predictor.model.sections import map_sections
from predictor.model.vocabulary import Vocabulary, prefix_range
from predictor.text.tokens import BEGIN, UNKNOWN

_COMMON, _RAREST = 1e-2, 1e-6
# A small model only recites its corpus, and no stock phrase is sure enough to be the ghost text.
_FEWEST_FOR_PHRASES, _SUREST_PHRASE = 200_000, 0.55


class NgramModel:
    def __init__(self, folder: Path) -> None:
        self.manifest = Manifest.read(folder)
        with ThreadPoolExecutor(2) as pool:
            binary, index = pool.map(partial(self.manifest.verified, folder), (BINARY, INDEX))
        if sys.platform == "win32":
            # KenLM opens its file through the C library, which must be told that paths are UTF-8.
            locale.setlocale(locale.LC_CTYPE, ".UTF-8")
        config = kenlm.Config()
        config.show_progress = False
        try:
            self.kenlm = kenlm.Model(os.fsencode(binary), config)
            sections = map_sections(index)
            self.vocabulary = Vocabulary(sections)
            self.index = SuccessorIndex(sections, self.kenlm.order, len(self.vocabulary.words))
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise ModelError(f"The files in {folder} are not a model that lmbuild made.") from error
        self.favourite_after = lru_cache(1 << 12)(self._favourite_after)

    def after(self, tokens: Sequence[str]) -> "NextWord":
        """`tokens` are the last few before the word, with `<s>` wherever a sentence starts."""
        context: list[str] = []
        for token in tokens[1 - self.kenlm.order :]:
            if token == BEGIN:
                context.clear()
            context.append(self.known_form(token))
        return NextWord(self, context)

    def _favourite_after(self, tokens: tuple[str, ...]) -> tuple[str, float] | None:
        """The best word of the longest context that has any, with its probability."""
        next_word = self.after(tokens)
        if not next_word.successors or sum(self.manifest.ngrams) < _FEWEST_FOR_PHRASES:
            return None
        word = self.vocabulary.words[next_word.successors[-1].item(0)]
        return word, min(next_word.probability(word), _SUREST_PHRASE)

    def known_form(self, token: str) -> str:
        return token if token in self.kenlm else self.vocabulary.usual_case(token) or UNKNOWN


class NextWord:
    """The model's view of the word that follows one context."""

    def __init__(self, model: NgramModel, context: list[str]) -> None:
        self.vocabulary = model.vocabulary
        self.successors = model.index.successors(context)
        last = context[-1]
        frequency = self.vocabulary.frequency(last) or (_RAREST if last == UNKNOWN else _COMMON)
        self.rarity = max(log10(_COMMON / frequency), 0)
        """0 after a common word or a mark, and about 4 after an unknown word."""
        self._score = model.kenlm.BaseScore
        self._state, self._scratch = kenlm.State(), kenlm.State()
        model.kenlm.NullContextWrite(self._state)
        for token in context:
            self._score(self._state, token, self._scratch)
            self._state, self._scratch = self._scratch, self._state

    def probability(self, word: str) -> float:
        """For a word that the model lacks, the probability of any unknown word."""
        return 10.0 ** self._score(self._state, word, self._scratch)  # type: ignore[no-any-return]

    def nominees(self, key: str, count: int) -> list[str]:
        """Includes the `count` likeliest words whose folded spelling starts with `key`.

        No n-gram is less likely than backing off would make it. So a word that `count` others beat
        at the longest context that lists it is beaten by them in the full context too.
        """
        start, stop = prefix_range(self.vocabulary.keys, key)
        if start == stop:
            return []
        ids = list(self.vocabulary.likeliest(start, stop, count))
        if stop - start > count:
            for successors in self.successors:
                matching = successors[(successors >= start) & (successors < stop)] if key else successors
                ids += matching[:count].tolist()
        words = self.vocabulary.words
        return [words[id_] for id_ in ids]
