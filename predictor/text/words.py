"""Words: finding the one at the caret, comparing spellings, and capitals."""

import unicodedata
from functools import lru_cache

import regex

from predictor.text.language import Language

LONGEST_WORD = 40
APOSTROPHES = "'’ʼ"
INVISIBLES = "\u00ad\u200c\u200d\u2060"
"""A soft hyphen and the like, which stand inside a word without parting it."""
_CHARACTER, _JOINER = r"[\p{L}\p{N}\p{M}]", f"[{APOSTROPHES}{INVISIBLES}]"
WORD = regex.compile(rf"{_CHARACTER}+(?:{_JOINER}{_CHARACTER}+)*")
"""A word, or one part of a hyphenated word."""
_LETTERS = rf"\p{{L}}[\p{{L}}\p{{M}}]*+(?:[{APOSTROPHES}][\p{{L}}\p{{M}}]++)*+"
COMPOUND = regex.compile(rf"{_LETTERS}(?:-{_LETTERS}){{1,4}}(?!\p{{N}})")
_UNFINISHED_WORD = regex.compile(rf"(?r){WORD.pattern}{_JOINER}?")
_UNFINISHED_COMPOUND = regex.compile(rf"(?r)(?:{WORD.pattern}-)+")
_REST_OF_WORD = regex.compile(rf"{_CHARACTER}*(?:{_JOINER}{_CHARACTER}+)*")
_IGNORED_WHEN_FOLDING = regex.compile(rf"[\p{{Mn}}-]|{_JOINER}")
_DROP_INVISIBLES = str.maketrans(dict.fromkeys(INVISIBLES))
_STRAIGHT = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))
# Enough to tell a word from something too long to be one, without scanning a huge line.
_REACH = 4 * LONGEST_WORD


def word_before(text: str, language: Language) -> str:
    """The letters of the word that `text` ends in: what a suggestion replaces. In a hyphenated word,
    they are those after the last hyphen.

    >>> word_before("I couldn’", Language.named("en"))
    'couldn’'
    """
    found = _UNFINISHED_WORD.match(text[-_REACH:])
    return split_elisions(found[0], language)[-1] if found else ""


def compound_start(text: str, language: Language) -> str:
    """The parts of a hyphenated word that `text` ends in, with their last hyphen: `mother-in-`."""
    found = _UNFINISHED_COMPOUND.match(text[-_REACH:]) if text.endswith("-") else None
    return split_elisions(straighten(found[0]), language)[-1] if found else ""


def compound_parts(token: str) -> list[str]:
    """`well-known` is `well`, `-` and `known`."""
    return token.replace("-", " - ").split()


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


def as_modelled(word: str) -> str:
    """With plain apostrophes, and nothing invisible."""
    return word if word.isascii() else straighten(word).translate(_DROP_INVISIBLES)


@lru_cache(maxsize=1 << 15)
def fold(word: str) -> str:
    """Drops case, accents, apostrophes and hyphens, so that `cafe` finds `Café`."""
    if word.isascii():
        return word.lower().replace("'", "").replace("-", "")
    return _IGNORED_WHEN_FOLDING.sub("", unicodedata.normalize("NFKD", word.casefold()))


def capitalise(word: str) -> str:
    """Raises the first letter, unless the word has a case of its own, like `iPhone`."""
    return word[:1].title() + word[1:] if word.islower() else word
