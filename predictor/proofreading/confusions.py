"""Words that are commonly confused, each with a sentence that shows its use."""

from functools import cache
from typing import NamedTuple

from predictor.paths import RESOURCES
from predictor.text.words import straighten


class _Entry(NamedTuple):
    example: str
    rivals: tuple[str, ...]


def example_for(word: str, language: str) -> str | None:
    """A short sentence with the word in it, if it is commonly confused. `language` is a code such as `en`."""
    entry = _entries(language).get(straighten(word).lower())
    return entry.example if entry else None


def confused_with(word: str, language: str) -> tuple[str, ...]:
    entry = _entries(language).get(word.lower())
    return entry.rivals if entry else ()


@cache
def _entries(language: str) -> dict[str, _Entry]:
    path = RESOURCES / "confusions" / f"{language}.txt"
    entries: dict[str, _Entry] = {}
    for block in path.read_text(encoding="utf-8").split("\n\n") if path.is_file() else ():
        rows = [line.partition(": ") for line in block.splitlines() if not line.startswith("#")]
        for word, _, example in rows:
            earlier = entries.get(word.lower(), _Entry(example, ()))
            rivals = (other for other, _, _ in rows if other != word)
            entries[word.lower()] = _Entry(earlier.example, (*earlier.rivals, *rivals))
    return entries
