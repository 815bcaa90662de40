"""Words: finding the one at the caret, comparing spellings, and capitals."""

import unicodedata
from functools import lru_cache

import regex

from predictor.text.language import Language

LONGEST_WORD = 40
APOSTROPHES = "'’ʼ"
_CHARACTER = r"[\p{L}\p{N}\p{M}]"
WORD = regex.compile(rf"{_CHARACTER}+(?:[{APOSTROPHES}]{_CHARACTER}+)*")
_UNFINISHED_WORD = regex.compile(rf"(?r){WORD.pattern}[{APOSTROPHES}]?")
_REST_OF_WORD = regex.compile(rf"{_CHARACTER}*(?:[{APOSTROPHES}]{_CHARACTER}+)*")
_IGNORED_WHEN_FOLDING = regex.compile(rf"[\p{{Mn}}{APOSTROPHES}]")
_STRAIGHT = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))
# Enough to tell a word from something too long to be one, without scanning a huge line.
_REACH = 4 * LONGEST_WORD


def word_before(text: str, language: Language) -> str:
    """The letters of the word that `text` ends in: what a suggestion replaces.

    >>> word_before("I couldn’", Language.named("en"))
    'couldn’'
    """
    found = _UNFINISHED_WORD.match(text[-_REACH:])
    return split_elisions(found[0], language)[-1] if found else ""


def word_after(text: str) -> str:
    """The rest of a word whose first letters stand just before `text`."""
    found = _REST_OF_WORD.match(text[:_REACH])
    return found[0] if found else ""


def split_elisions(word: str, language: Language) -> list[str]:
    """French `qu'il` is `qu'` and `il`. The last part is empty if nothing follows yet."""
    parts = []
    while language.elisions:
        end = straighten(word).find("'") + 1
        if straighten(word[:end]).lower() not in language.elisions:
            break
        parts.append(word[:end])
        word = word[end:]
    return [*parts, word]


def straighten(text: str) -> str:
    """Makes every apostrophe the plain one, as models store it."""
    return text if text.isascii() else text.translate(_STRAIGHT)


@lru_cache(maxsize=1 << 15)
def fold(word: str) -> str:
    """Drops case, accents and apostrophes, so that `cafe` finds `Café`."""
    if word.isascii():
        return word.lower().replace("'", "")
    return _IGNORED_WHEN_FOLDING.sub("", unicodedata.normalize("NFKD", word.casefold()))


def capitalise(word: str) -> str:
    """Raises the first letter, unless the word has a case of its own, like `iPhone`."""
    return word[:1].title() + word[1:] if word.islower() else word
