"""A model with all that its language adds to it. Nothing in it changes, so threads share it."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from pathlib import Path
from weakref import WeakValueDictionary

from predictor.model.manifest import Manifest
from predictor.model.ngrams import NgramModel
from predictor.safety.block_list import BlockList
from predictor.safety.rules import safety_lists
from predictor.spelling.speller import Speller
from predictor.text.tokens import Tokeniser


class LoadedModel:
    def __init__(self, folder: Path) -> None:
        self.ngrams = NgramModel(folder)
        self.vocabulary = self.ngrams.vocabulary
        self.language = self.ngrams.manifest.language
        self.tokeniser = Tokeniser(self.language)
        self._misspellings = {
            wrong for wrong, right in self.language.corrections().items() if wrong != right.lower()
        }
        self.block_list = BlockList.shipped(self.language.code, self.ngrams.manifest.blocked)
        self.safety = safety_lists(self.language.code)
        self.is_known: Callable[[str], bool] = lru_cache(1 << 14)(self._is_known)

    @cached_property
    def speller(self) -> Speller:
        """Slow to make, and not needed for the first chips."""
        return Speller(self.vocabulary, self.language.code)

    def is_other_word(self, form: str, word: str) -> bool:
        """Whether another case of `word` is a word of its own, as `bill` is beside `Bill`."""
        return form != word and form[1:] == word[1:] and self.vocabulary.frequency(form) > 0

    def is_misspelt(self, word: str, *, starts_sentence: bool = False) -> bool:
        """Whether a word is unknown, and likelier a misspelling than a new word or name."""
        if self.is_known(word):
            return False
        if "-" in word:
            return any(map(self.is_misspelt, filter(None, word.split("-"))))
        return word.lower() in self._misspellings or self.speller.looks_misspelt(word, starts_sentence)

    def _is_known(self, word: str) -> bool:
        """Whether the model has the word in some case, or its stem, or all its hyphenated parts."""
        if word.lower() in self._misspellings:
            return False
        if "-" in word and all(map(self.is_known, word.split("-"))):
            return True
        forms = dict.fromkeys((word, word.removesuffix("'s")))
        return any(self.vocabulary.usual_case(form) or self.ngrams.dictionary.has(form) for form in forms)


_loaded: WeakValueDictionary[tuple[Path, str], LoadedModel] = WeakValueDictionary()


def load_model(folder: Path) -> LoadedModel:
    """Predictors that use the same build of a model share one copy of it."""
    build = (folder.resolve(), repr(Manifest.read(folder)))
    model = _loaded[build] = _loaded.get(build) or LoadedModel(folder)
    return model
