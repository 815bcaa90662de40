"""Loads the files of a model folder, and asks KenLM about the word after a context."""

import locale
import os
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, lru_cache, partial
from pathlib import Path

import kenlm
import numpy as np

from predictor.errors import ModelError
from predictor.model.dictionary import Dictionary
from predictor.model.index import SuccessorIndex
from predictor.model.lstm import Lstm
from predictor.model.manifest import BINARY, INDEX, Manifest
from predictor.model.sections import is_held_in_memory, map_sections
from predictor.model.verification import verified_path
from predictor.model.vocabulary import UNSEEN, Vocabulary
from predictor.model.word_formation import WordFormation
from predictor.text.letters import LETTER_MARKS
from predictor.text.tokens import BEGIN, CHIP_MARKS, UNKNOWN
from predictor.text.words import compound_parts
from predictor.translation import tr

_FAVOURITES = 2
_USUAL_MARK = 0.02
# A small model would only recite its corpus. The cap keeps its phrases from becoming the best chip.
_FEWEST_FOR_PHRASES, _SUREST_PHRASE = 200_000, 0.55


class NgramModel:
    """KenLM's model, with the vocabulary, successor index, dictionary and LSTM that are stored beside it."""

    def __init__(self, folder: Path) -> None:
        self.manifest = Manifest.read(folder)
        with ThreadPoolExecutor(2) as pool:
            binary, index = pool.map(partial(verified_path, self.manifest, folder), (BINARY, INDEX))
        if sys.platform == "win32":
            # KenLM opens its file through the C library, which must be told that paths are UTF-8.
            locale.setlocale(locale.LC_CTYPE, ".UTF-8")
        config = kenlm.Config()
        config.show_progress = False
        # The checksum has just brought a mapped file into the system's cache.
        config.load_method = kenlm.LoadMethod.READ if is_held_in_memory(binary) else kenlm.LoadMethod.LAZY
        try:
            self.kenlm = kenlm.Model(os.fsencode(binary), config)
            sections = map_sections(index)
            self.vocabulary = Vocabulary(sections)
            self.dictionary = Dictionary(sections)
            self.formation = (
                WordFormation(sections, self.vocabulary, self.dictionary, self.manifest.language)
                if "endings" in sections
                else None
            )
            self.index = SuccessorIndex(sections, self.kenlm.order, len(self.vocabulary.words))
            self.lstm = Lstm(sections, self.vocabulary) if "vectors" in sections else None
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise ModelError(
                tr("The files in {folder} are not a model that lmbuild made.", folder=folder)
            ) from error
        frequencies = self.lstm.mark_frequencies if self.lstm else {}
        self.marks = {mark: frequencies.get(mark, _USUAL_MARK) for mark in CHIP_MARKS if mark in self.kenlm}
        """Those of a suggestion's marks that the corpus had, with their frequencies."""
        self.favourites_after = lru_cache(1 << 13)(self._favourites_after)
        self.chance_of_mark = lru_cache(1 << 13)(self._chance_of_mark)

    def after(self, tokens: Sequence[str]) -> NextWord:
        """`tokens` are the last few before the word, with `<s>` wherever a sentence starts."""
        context: list[str] = []
        for token in tokens[1 - self.kenlm.order :]:
            if token == BEGIN:
                context.clear()
            form = self.known_form(token)
            if form == UNKNOWN and token in LETTER_MARKS:  # The corpus had no letters.
                continue
            # A model has rare hyphenated words, and an older one has them all, only in parts.
            context += (
                map(self.known_form, compound_parts(token)) if form == UNKNOWN and "-" in token else [form]
            )
        return NextWord(self, context[1 - self.kenlm.order :])

    def _favourites_after(self, tokens: tuple[str, ...]) -> dict[str, float]:
        """The best words of the longest context that has any, with their probabilities."""
        if sum(self.manifest.ngrams) < _FEWEST_FOR_PHRASES:
            return {}
        next_word = self.after(tokens)
        return {
            word: min(next_word.probability(word), _SUREST_PHRASE)
            for word in next_word.favourites(_FAVOURITES)
        }

    def _chance_of_mark(self, tokens: tuple[str, ...]) -> float:
        if sum(self.manifest.ngrams) < _FEWEST_FOR_PHRASES:
            return 0
        return sum(map(self.after(tokens).probability, self.marks))

    def priors(self, words: list[str]) -> np.ndarray:
        """The words' probabilities with no context."""
        priors = self.vocabulary.priors(words)
        for place in np.flatnonzero(priors == UNSEEN).tolist():
            if words[place] in self.marks:
                priors[place] = self.marks[words[place]]
            elif self.formation:
                priors[place] += self.formation.probability(words[place])
        return priors

    def known_form(self, token: str) -> str:
        return token if token in self.kenlm else self.vocabulary.usual_case(token) or UNKNOWN


class NextWord:
    """The model's view of the word that follows one context."""

    def __init__(self, model: NgramModel, context: list[str]) -> None:
        self._model = model
        self._vocabulary = model.vocabulary
        self.context = context
        self._score = model.kenlm.BaseScore
        self._state, self._scratch = kenlm.State(), kenlm.State()
        model.kenlm.NullContextWrite(self._state)
        for token in context:
            self._score(self._state, token, self._scratch)
            self._state, self._scratch = self._scratch, self._state

    @cached_property
    def successors(self) -> list[np.ndarray]:
        return self._model.index.successors(self.context)

    def probability(self, word: str) -> float:
        """For a word that the model lacks, the probability of any unknown word."""
        return 10.0 ** self._score(self._state, word, self._scratch)  # type: ignore[no-any-return]

    def lift(self, word: str, follower: str) -> float:
        """How many times likelier than usual `follower` is after `word` here."""
        after_word, after_both = kenlm.State(), kenlm.State()
        self._score(self._state, self._model.known_form(word), after_word)
        probability: float = 10.0 ** self._score(after_word, follower, after_both)
        return probability / self._vocabulary.frequency(follower)

    def probabilities(self, words: list[str]) -> np.ndarray:
        score, state, scratch = self._score, self._state, self._scratch
        probabilities: np.ndarray = 10.0 ** np.array([score(state, word, scratch) for word in words])
        return probabilities

    def favourites(self, count: int) -> list[str]:
        ids = self._model.index.ids(self.successors[-1][:count]).tolist() if self.successors else ()
        return [self._vocabulary.words[id_] for id_ in ids]
