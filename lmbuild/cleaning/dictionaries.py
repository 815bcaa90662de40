"""Decides from dictionaries which of a corpus's words are spelt rightly."""

import glob
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path

from lmbuild.arrays import Integers
from lmbuild.cleaning.typos import Slips
from lmbuild.errors import BuildError
from lmbuild.inputs.decoding import Note
from lmbuild.inputs.files import CorpusFile
from lmbuild.inputs.reading import file_lines
from lmbuild.recipe import BuildSettings
from predictor.loaded_model import load_model
from predictor.model.catalog import find_model
from predictor.text.tokens import is_word
from predictor.text.words import LONGEST_WORD, capitalise, straighten

# Dictionaries lag behind chat (`lol`, Finnish `mä`), and no slip is this common and goes unlisted.
_WIDE_USE, _FEWEST_WIDE_USES = 2e-5, 20
# Shorter names are often one letter from another.
_SHORTEST_MISSPELT_NAME = 7


class Dictionaries:
    """The word lists, spelling checkers and model that the settings name."""

    def __init__(self, settings: BuildSettings, right: set[str], note: Note) -> None:
        """`right` are the words that the language's own list vouches for."""
        self._right = right
        self._checkers = [_spell_checker(tag) for tag in settings.spell_checkers]
        self.listed = {word for pattern in settings.word_lists for word in _read_list(pattern, note)}
        """The words that may be added to the model."""
        self._has_authority = bool(self.listed or self._checkers)
        self._model = load_model(find_model(settings.spelling_from)) if settings.spelling_from else None
        if self._model:
            self.listed.update(self._model.vocabulary.words, self._model.ngrams.dictionary.words)
        self.accepts: Callable[[str], bool] = cache(self._accepts)

    def respellings(self, tokens: list[str], counts: Integers) -> dict[int, int]:
        """For each misspelt token, the number of the same word with its capital, or else the gap's."""
        if not (self.listed or self._checkers):
            return {}
        uses = dict(zip(tokens, counts.tolist(), strict=True))
        numbers = {token: number for number, token in enumerate(tokens)}
        wide_use = max(_WIDE_USE * counts.sum(), _FEWEST_WIDE_USES)
        slips = Slips(uses)

        def is_misspelt(word: str) -> bool:
            if self._model and not self._has_authority:
                return self._model.is_misspelt(word)
            if word.islower():
                return bool(uses[word] < wide_use)
            is_long_name = word.istitle() and len(word) >= _SHORTEST_MISSPELT_NAME
            return is_long_name and slips.has_far_commoner_neighbour(word)

        return {
            numbers[word]: numbers.get(capitalise(word), 0) if self.accepts(capitalise(word)) else 0
            for word in filter(is_word, tokens)
            if uses[word] and not self.accepts(word) and is_misspelt(word)
        }

    def right_words(self, used: Iterable[str]) -> frozenset[str]:
        """The listed words, and those of the corpus that a spelling checker accepts."""
        checked = (
            (word for word in used if is_word(word) and "-" not in word and self.accepts(word))
            if self._checkers
            else ()
        )
        return frozenset({*self.listed, *checked})

    def _accepts(self, word: str) -> bool:
        if "-" in word and all(map(self.accepts, word.split("-"))):
            return True
        forms = {word, word.removesuffix("'s")}
        if word.istitle():
            forms.add(word.lower())
        is_listed = any(form in self.listed or form in self._right for form in forms)
        return is_listed or any(check(word) for check in self._checkers)


def _read_list(pattern: str, note: Note) -> Iterator[str]:
    paths = [pattern] if Path(pattern).exists() else sorted(glob.glob(pattern))  # noqa: PTH207
    if not paths:
        raise BuildError(f"There is no word list {pattern}.")
    for path in paths:
        for block in file_lines(CorpusFile.at(Path(path)), lambda _: None, note):
            # In a Hunspell .dic file, a slash parts each word from its flags.
            words = (entry.partition("/")[0] for entry in straighten(block).split())
            yield from (word for word in words if is_word(word) and len(word) <= LONGEST_WORD)


def _spell_checker(tag: str) -> Callable[[str], bool]:
    try:
        import enchant  # Only those who build with a spelling checker install it.
    except ImportError as error:
        raise BuildError(
            'A spelling checker needs Enchant: pip install ".[dictionaries]", and libenchant-2-2 on Debian.'
        ) from error
    broker = enchant.Broker()
    broker.set_ordering(tag, "voikko,hunspell")
    if not broker.dict_exists(tag):
        raise BuildError(f"No dictionary {tag} is installed. There are: {' '.join(broker.list_languages())}.")
    check: Callable[[str], bool] = broker.request_dict(tag).check
    return check
