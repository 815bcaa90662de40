"""A model with all that its language adds to it. Nothing in it changes, so threads share it."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from pathlib import Path
from weakref import WeakValueDictionary

from rapidfuzz.distance import OSA

from predictor.model.manifest import Manifest
from predictor.model.ngrams import NgramModel
from predictor.safety.block_list import BlockList
from predictor.safety.rules import safety_lists
from predictor.spelling.speller import Speller
from predictor.spelling.variants import Variants, variants_of
from predictor.text.tokens import Tokeniser
from predictor.text.words import fold

_SHORTEST_PART, _ENDING = 4, 2
_MANY_WORDS = 2000
# Text that is taken from a PDF file may have these capitals in place of the font's ligatures.
_LIGATURES = str.maketrans({"V": "ff", "Y": "ffi"})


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
        self._is_warm = False
        self.has_harmful_part = lru_cache(1 << 12)(self._has_harmful_part)

    @cached_property
    def speller(self) -> Speller:
        """Slow to make, and not needed for the first chips."""
        return Speller(self.vocabulary, self.language.code)

    @cached_property
    def variants(self) -> Variants:
        return variants_of(self.language.code, self.vocabulary)

    def warm_up(self) -> None:
        """Makes the tables that are otherwise made when first needed."""
        if not self._is_warm:
            self.vocabulary.index_words()
            self.ngrams.dictionary.has("warm")
            self.speller.likelihoods("warm")
            if self.ngrams.formation:
                self.ngrams.formation.is_inflected("warm")
                self._is_slip("warm")
            self._is_warm = True

    def known_among(self, words: set[str]) -> set[str]:
        """Where there are many, one pass over the vocabulary is quicker than a search for each."""
        listed = words.intersection(self.vocabulary.words) if len(words) > _MANY_WORDS else set()
        listed = {
            word for word in listed if not (word.lower() in self._misspellings or self.is_misprint(word))
        }
        return listed.union(filter(self.is_known, words - listed))

    def is_other_word(self, form: str, word: str) -> bool:
        """Whether another case of `word` is a word of its own, as `bill` is beside `Bill`."""
        return form != word and form[1:] == word[1:] and self.vocabulary.frequency(form) > 0

    def is_misprint(self, word: str) -> bool:
        """Such as `diVerent` and `oYce`, which a corpus may have taught the model."""
        if word.islower() or not word[:1].islower():
            return False
        meant, frequency = word.translate(_LIGATURES), self.vocabulary.frequency
        return meant.islower() and frequency(meant) > 10 * frequency(word)

    def is_misspelt(self, word: str, *, starts_sentence: bool = False) -> bool:
        """Whether a word is unknown, and likelier a misspelling than a new word or name."""
        if self.is_known(word):
            return False
        if "-" in word:
            return any(map(self.is_misspelt, filter(None, word.split("-"))))
        return word.lower() in self._misspellings or self.speller.looks_misspelt(word, starts_sentence)

    def _has_harmful_part(self, word: str) -> bool:
        """For a word that is only formed from others. The lists cannot name every compound and ending."""
        if not self.ngrams.formation or self.is_listed(word):
            return False
        starts = (word[:cut] for cut in range(_SHORTEST_PART, len(word)))
        ends = (word[cut:] for cut in range(1, len(word) - _SHORTEST_PART + 1))
        return any(
            self.block_list.blocks(part) or self.safety.is_sensitive(part) for part in (*starts, *ends)
        )

    def _is_formed(self, word: str) -> bool:
        formation = self.ngrams.formation
        if not formation:
            return False
        if (host := formation.without_clitic(word)) and self.is_known(host):
            return True
        return formation.is_inflected(word) or (formation.is_compound(word) and not self._is_slip(word))

    def _is_slip(self, word: str) -> bool:
        """`Wiederstand` has two right parts, but is one letter from a word that is in use."""
        key = fold(word)
        # The first test is many times quicker than the speller, and few long words pass it.
        return self.speller.has_neighbour(key) and any(
            OSA.distance(key, fold(meant)) <= 1
            and meant.lower()[:-_ENDING] != word.lower()[: len(meant) - _ENDING]
            for meant in self.speller.meant_words(word)
        )

    def _is_known(self, word: str) -> bool:
        """Whether the model has the word in some case, or its stem, or its parts."""
        if word.lower() in self._misspellings:
            return False
        if "-" in word and all(map(self.is_known, word.split("-"))):
            return True
        return (
            self.is_listed(word)
            or (word.endswith("'s") and self.is_listed(word[:-2]))
            or self._is_formed(word)
        )

    def is_listed(self, word: str) -> bool:
        usual = self.vocabulary.usual_case(word)
        return bool(usual and not self.is_misprint(usual)) or self.ngrams.dictionary.has(word)


_loaded: WeakValueDictionary[tuple[Path, str], LoadedModel] = WeakValueDictionary()


def load_model(folder: Path) -> LoadedModel:
    """Predictors that use the same build of a model share one copy of it."""
    build = (folder.resolve(), repr(Manifest.read(folder)))
    model = _loaded[build] = _loaded.get(build) or LoadedModel(folder)
    return model
