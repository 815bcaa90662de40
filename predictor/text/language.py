"""The writing conventions that differ between languages."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

from predictor.paths import RESOURCES


@dataclass(frozen=True)
class Language:
    """What the tokeniser needs to know of a language. A model stores its own copy."""

    code: str
    name: str
    abbreviations: frozenset[str] = frozenset()
    """Lower case and without the last full stop, which ends no sentence: `dr`, `e.g`."""
    elisions: frozenset[str] = frozenset()
    """Words that join the next one with no space, such as French `l'`."""
    spaced_marks: str = ""
    """Punctuation that is written with a space before it, such as French `!?:;`."""
    letter_words: str = ""
    """The single letters that are words, in their usual case."""
    ordinal_mark: str = ""
    """What makes a number ordinal, if it is a stop: German `3. Mai` ends no sentence."""

    @classmethod
    def named(cls, code: str) -> Self:
        """The shipped conventions for an ISO 639 code, or neutral ones if there are none."""
        return cls.from_fields({"code": code, "name": code, **language_table(code)})

    @classmethod
    def from_fields(cls, fields: Mapping[str, Any]) -> Self:
        return cls(
            code=checked_code(fields["code"]),
            name=str(fields["name"]),
            abbreviations=frozenset(fields.get("abbreviations", "").split()),
            elisions=frozenset(fields.get("elisions", "").split()),
            spaced_marks=str(fields.get("spaced_marks", "")),
            letter_words=str(fields.get("letter_words", "")),
            ordinal_mark=str(fields.get("ordinal_mark", "")),
        )

    def is_ordinal(self, chunk: str) -> bool:
        """Longer numbers are mostly years, which do end sentences."""
        number = chunk[:-1].lstrip("(")
        return chunk[-1:] == self.ordinal_mark and len(number) <= 2 and number.isdecimal()

    def stop_words(self) -> frozenset[str]:
        """Function words, in lower case. Models keep them; reports and studies can leave them out."""
        return frozenset(language_table(self.code).get("stop_words", "").split())

    def corrections(self) -> dict[str, str]:
        """Misspellings too common for counting to expose, each with the word that was meant.

        A word that maps to itself is right, however much it looks like a slip.
        """
        path = RESOURCES / "misspellings" / f"{self.code}.txt"
        lines = path.read_text(encoding="utf-8").splitlines() if path.is_file() else []
        rows = (line.split() for line in lines if line and not line.startswith("#"))
        return {wrong: right for right, *wrongs in rows for wrong in wrongs or [right]}

    def is_stray_letter(self, word: str) -> bool:
        return len(word) == 1 and word not in self.letter_words

    def to_fields(self) -> dict[str, str]:
        return {
            name: value if isinstance(value, str) else " ".join(sorted(value))
            for name, value in vars(self).items()
        }


def checked_code(code: str) -> str:
    """A code becomes part of file names, so nothing else may pass for one."""
    if not re.fullmatch("[a-z]{2,3}", code):
        raise ValueError(f"The language must be a code such as en or de, not {code[:20]!r}.")
    return code


def shipped_languages() -> list[str]:
    return sorted(path.stem for path in (RESOURCES / "languages").glob("*.toml"))


def code_pages(code: str) -> list[str]:
    """The encodings from before Unicode that a language is found in."""
    if listed := language_table(code).get("code_pages"):
        return str(listed).split()
    others = tomllib.loads((RESOURCES / "code_pages.toml").read_text(encoding="utf-8"))
    return [page for page, codes in others.items() if code in codes.split()]


def without_optional_letter(word: str, code: str) -> str:
    """Russian `тёплый` is `теплый`."""
    letters = language_table(code).get("optional_letter")
    return word.replace(*letters) if letters else word


def listed(code: str, key: str, separator: str | None = None) -> list[str]:
    """The entries of one list in a language's file. Without a separator, they are single words."""
    entries = str(language_table(code).get(key, "")).split(separator)
    return [" ".join(entry.split()) for entry in entries if entry.strip()]


@cache
def language_table(code: str) -> Mapping[str, Any]:
    """All of a language's file in `resources/languages`. It is empty if there is none."""
    path = RESOURCES / "languages" / f"{code}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}
