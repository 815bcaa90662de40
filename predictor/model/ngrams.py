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
import numpy as np

from predictor.errors import ModelError
from predictor.model.cell import State
from predictor.model.dictionary import Dictionary
from predictor.model.index import SuccessorIndex
from predictor.model.manifest import BINARY, INDEX, Manifest
from predictor.model.recurrent import Recurrent
from predictor.model.sections import is_held_in_memory, map_sections
from predictor.model.vocabulary import Vocabulary, prefix_range
from predictor.text.tokens import BEGIN, UNKNOWN

_COMMON, _RAREST = 1e-2, 1e-6
# What stands for the frequency of a word that the model lacks.
_UNSEEN = 1e-9
_FAVOURITES = 2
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
        if is_held_in_memory(binary):
            config.load_method = kenlm.LoadMethod.READ
        try:
            self.kenlm = kenlm.Model(os.fsencode(binary), config)
            sections = map_sections(index)
            self.vocabulary = Vocabulary(sections)
            self.dictionary = Dictionary(sections)
            self.index = SuccessorIndex(sections, self.kenlm.order, len(self.vocabulary.words))
            self.recurrent = Recurrent(sections, self.vocabulary) if "vectors" in sections else None
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise ModelError(f"The files in {folder} are not a model that lmbuild made.") from error
        self.favourites_after = lru_cache(1 << 13)(self._favourites_after)

    def after(self, tokens: Sequence[str], state: State | None = None) -> "NextWord":
        """`tokens` are the last few before the word, with `<s>` wherever a sentence starts.

        Without the recurrent model's `state`, the n-grams alone are asked.
        """
        context: list[str] = []
        for token in tokens[1 - self.kenlm.order :]:
            if token == BEGIN:
                context.clear()
            context.append(self.known_form(token))
        return NextWord(self, context, state)

    def _favourites_after(self, tokens: tuple[str, ...]) -> dict[str, float]:
        """The best words of the longest context that has any, with their probabilities."""
        if sum(self.manifest.ngrams) < _FEWEST_FOR_PHRASES:
            return {}
        next_word = self.after(tokens)
        return {
            word: min(next_word.probability(word), _SUREST_PHRASE)
            for word in next_word.favourites(_FAVOURITES)
        }

    def known_form(self, token: str) -> str:
        return token if token in self.kenlm else self.vocabulary.usual_case(token) or UNKNOWN


class NextWord:
    """The model's view of the word that follows one context."""

    def __init__(self, model: NgramModel, context: list[str], state: State | None) -> None:
        self._model = model
        self._vocabulary = model.vocabulary
        self._successors = model.index.successors(context)
        self._recurrent = (model.recurrent, state) if model.recurrent and state else None
        self.has_recurrent = self._recurrent is not None
        self.depth = len(self._successors)
        """How many words of the context the n-grams know."""
        last = context[-1]
        frequency = self._vocabulary.frequency(last) or (_RAREST if last == UNKNOWN else _COMMON)
        self.rarity = max(log10(_COMMON / frequency), 0)
        """0 after a common word or a mark, and about 4 after an unknown word."""
        self._score = model.kenlm.BaseScore
        self._state, self._scratch = kenlm.State(), kenlm.State()
        model.kenlm.NullContextWrite(self._state)
        for token in context:
            self._score(self._state, token, self._scratch)
            self._state, self._scratch = self._scratch, self._state

    def probability(self, word: str) -> float:
        """By the n-grams. For a word that the model lacks, the probability of any unknown word."""
        return 10.0 ** self._score(self._state, word, self._scratch)  # type: ignore[no-any-return]

    def lift(self, word: str, follower: str) -> float:
        """How many times likelier than usual `follower` is after `word` here."""
        after_word, after_both = kenlm.State(), kenlm.State()
        self._score(self._state, self._model.known_form(word), after_word)
        probability: float = 10.0 ** self._score(after_word, follower, after_both)
        return probability / self._vocabulary.frequency(follower)

    def views(self, words: list[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The words' probabilities with no context, by the n-grams, and by the recurrent model if any."""
        score, state, scratch = self._score, self._state, self._scratch
        frequency = np.fromiter(map(self._vocabulary.frequency, words), np.float64, len(words))
        ngram = 10.0 ** np.array([score(state, word, scratch) for word in words])
        if not frequency.all():
            ngram[frequency == 0] *= _UNSEEN / self._vocabulary.unknown_frequency
            frequency[frequency == 0] = _UNSEEN
        if self._recurrent is None:
            return frequency, ngram, ngram
        recurrent, recurrent_state = self._recurrent
        return frequency, ngram, frequency * recurrent.lifts(recurrent_state, words)

    def favourites(self, count: int) -> list[str]:
        ids = self._model.index.ids(self._successors[-1][:count]).tolist() if self._successors else ()
        return [self._vocabulary.words[id_] for id_ in ids]

    def nominees(self, key: str, count: int) -> list[str]:
        """Includes each model's `count` likeliest words whose folded spelling starts with `key`.

        No n-gram is less likely than backing off would make it. So a word that `count` others beat
        at the longest context that lists it is beaten by them in the full context too.
        """
        start, stop = prefix_range(self._vocabulary.keys, key)
        if stop - start <= count:
            return self._vocabulary.words[start:stop] + self._model.dictionary.completions(key)
        is_served = self._recurrent and len(key) < 2
        ids = [] if is_served else list(self._vocabulary.likeliest(start, stop, count))
        for listed in self._successors:
            matching = self._model.index.ids(listed if key else listed[:count])
            if key:
                matching = matching[(matching >= start) & (matching < stop)][:count]
            ids += matching.tolist()
        if self._recurrent:
            recurrent, state = self._recurrent
            ids += recurrent.likeliest(state, len(key), start, stop, count)
        words = self._vocabulary.words
        return [words[id_] for id_ in ids]
