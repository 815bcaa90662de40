"""The words that no source may offer."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Self

from predictor.paths import RESOURCES
from predictor.text.words import straighten

_POSSESSIVE = re.compile(r"'\w{0,2}$")


class BlockList:
    def __init__(self, entries: Iterable[str]) -> None:
        """An entry is a word, in which `*` stands for any letters."""
        lowered = {straighten(entry).casefold() for entry in entries}
        self._words = {entry for entry in lowered if "*" not in entry}
        patterns = (re.escape(entry).replace(r"\*", ".*") for entry in sorted(lowered - self._words))
        self._pattern = re.compile("|".join(patterns) or "(?!)")
        self.blocks = lru_cache(maxsize=1 << 12)(self._blocks)

    @classmethod
    def shipped(cls, language: str, also: Iterable[str] = ()) -> Self:
        path = RESOURCES / "block-lists" / f"{language}.txt"
        lines = path.read_text(encoding="utf-8").splitlines() if path.is_file() else []
        return cls([*also, *(entry for line in lines if not line.startswith("#") for entry in line.split())])

    def _blocks(self, word: str) -> bool:
        lower = straighten(word).casefold()
        return any(
            form in self._words or self._pattern.fullmatch(form)
            for form in (lower, _POSSESSIVE.sub("", lower))
        )
