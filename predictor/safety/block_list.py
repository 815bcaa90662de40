"""The words that no source may offer."""

import fnmatch
import glob
import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Self

from predictor.errors import ForewordError
from predictor.paths import RESOURCES
from predictor.text.language import language_table
from predictor.text.words import LONGEST_WORD, straighten

MOST_ENTRIES, MOST_PATTERNS = 100_000, 2000
_POSSESSIVE = re.compile(r"'\w{0,2}$")
_ACCENT = re.compile("[\u0300-\u036f]")


def check_entries(entries: Collection[str]) -> None:
    """Refuses a user's list that would slow every keystroke."""
    if len(entries) > MOST_ENTRIES or sum("*" in entry for entry in entries) > MOST_PATTERNS:
        raise ForewordError(
            f"A block list may have {MOST_ENTRIES:,} words, and {MOST_PATTERNS:,} of them a *. "
            "Is it the right list?"
        )
    for entry in entries:
        if len(entry) > 2 * LONGEST_WORD or not entry.strip("*"):
            raise ForewordError(f"{entry[:LONGEST_WORD]!r} in the block list is not a word.")


class BlockList:
    def __init__(self, entries: Iterable[str], language: str) -> None:
        """An entry is a word, in which `*` stands for any letters."""
        self._language = language
        plain = {plain_spelling(entry, language) for entry in entries}
        self._words = {entry for entry in plain if "*" not in entry}
        # Most patterns are stems, which need no regular expression and so no time to compile.
        stems = {entry for entry in plain if entry.find("*") == len(entry) - 1 > 0}
        self._stems = tuple(stem[:-1] for stem in stems)
        # Unlike a plain `.*`, fnmatch's stars do not backtrack, however many there are.
        others = sorted(plain - self._words - stems)
        patterns = ("*".join(map(glob.escape, entry.split("*"))) for entry in others)
        self._pattern = re.compile("|".join(map(fnmatch.translate, patterns)) or "(?!)")
        self.blocks = lru_cache(maxsize=1 << 12)(self._blocks)

    @classmethod
    def shipped(cls, language: str, also: Iterable[str] = ()) -> Self:
        path = RESOURCES / "block-lists" / f"{language}.txt"
        lines = path.read_text(encoding="utf-8").splitlines() if path.is_file() else []
        entries = (entry for line in lines if not line.startswith("#") for entry in line.split())
        return cls([*also, *entries], language)

    def has_any(self, forms: Iterable[str]) -> bool:
        """Takes a word's `plain_forms`."""
        return any(map(self._matches, forms))

    def _blocks(self, word: str) -> bool:
        return self.has_any(plain_forms(word, self._language))

    def _matches(self, plain: str) -> bool:
        stem = _POSSESSIVE.sub("", plain) if "'" in plain else plain
        return (
            plain in self._words
            or stem in self._words
            or plain.startswith(self._stems)
            or bool(self._pattern.match(plain) or (stem != plain and self._pattern.match(stem)))
        )


def plain_forms(word: str, language: str) -> tuple[str, ...]:
    """A hyphenated word is also looked for in parts, and without its hyphens."""
    plain = plain_spelling(word, language)
    return (plain, plain.replace("-", ""), *plain.split("-")) if "-" in plain else (plain,)


def plain_spelling(word: str, language: str) -> str:
    """Without case, and without the accents that writers of the language leave off."""
    if word.isascii():
        return word.lower()
    lower = unicodedata.normalize("NFKC", straighten(word).casefold())
    own_letters = language_table(language).get("own_letters")
    if own_letters is None:  # In a language that we do not know, an accent may be all that parts two words.
        return lower
    return "".join(own_letters.get(letter) or _without_accent(letter) for letter in lower)


@lru_cache(maxsize=1 << 10)
def _without_accent(letter: str) -> str:
    return _ACCENT.sub("", unicodedata.normalize("NFD", letter))
