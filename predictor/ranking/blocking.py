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
from predictor.text.words import LONGEST_WORD, straighten

MOST_ENTRIES, MOST_PATTERNS = 100_000, 2000
_POSSESSIVE = re.compile(r"'\w{0,2}$")
_ACCENT = re.compile("[\u0300-\u036f]")
# Writers of these languages leave accents off, except on the letters given here. In others they
# may be all that parts two common words, so there they count.
_OWN_LETTERS = {
    "de": {"ä": "ae", "ö": "oe", "ü": "ue"},
    "en": {},
    "fi": {"å": "å", "ä": "ä", "ö": "ö"},
    "fr": {},
    "ru": {"й": "й"},
}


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
        self._own_letters = _OWN_LETTERS.get(language)
        plain = set(map(self._plain, entries))
        self._words = {entry for entry in plain if "*" not in entry}
        # Unlike a plain `.*`, fnmatch's stars do not backtrack, however many there are.
        patterns = ("*".join(map(glob.escape, entry.split("*"))) for entry in sorted(plain - self._words))
        self._pattern = re.compile("|".join(map(fnmatch.translate, patterns)) or "(?!)")
        self.blocks = lru_cache(maxsize=1 << 12)(self._blocks)

    @classmethod
    def shipped(cls, language: str, also: Iterable[str] = ()) -> Self:
        path = RESOURCES / "block-lists" / f"{language}.txt"
        lines = path.read_text(encoding="utf-8").splitlines() if path.is_file() else []
        entries = (entry for line in lines if not line.startswith("#") for entry in line.split())
        return cls([*also, *entries], language)

    def _blocks(self, word: str) -> bool:
        plain = self._plain(word)
        return any(
            form in self._words or self._pattern.match(form) for form in (plain, _POSSESSIVE.sub("", plain))
        )

    def _plain(self, word: str) -> str:
        if word.isascii():
            return word.lower()
        lower = unicodedata.normalize("NFKC", straighten(word).casefold())
        if self._own_letters is None:
            return lower
        return "".join(self._own_letters.get(letter) or _without_accent(letter) for letter in lower)


@lru_cache(maxsize=1 << 10)
def _without_accent(letter: str) -> str:
    return _ACCENT.sub("", unicodedata.normalize("NFD", letter))
