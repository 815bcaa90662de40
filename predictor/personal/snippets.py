"""Adds imported snippets beside those that the writer has."""

import sqlite3
from collections.abc import Iterable, Iterator
from itertools import count

from predictor.errors import ForewordError
from predictor.personal.my_words import put_snippet
from predictor.text.words import LONGEST_WORD, straighten


def merge_snippets(connection: sqlite3.Connection, snippets: Iterable[tuple[str, str]]) -> list[str]:
    """Overwrites none: a trigger that is taken gets a number. Returns the triggers that are not valid."""
    kept = dict(connection.execute("SELECT lower, text FROM snippets"))
    names: dict[str, Iterator[str]] = {}
    refused = []
    for written, text in dict.fromkeys(snippets):
        trigger = straighten(written)
        candidates = names.setdefault(trigger, _numbered(trigger))
        free = next(name for name in candidates if kept.get(name.lower(), text) == text)
        try:
            put_snippet(connection, free, text)
        except ForewordError:
            refused.append(written)
        else:
            kept[free.lower()] = text
    return refused


def _numbered(trigger: str) -> Iterator[str]:
    yield trigger
    for number in map(str, count(2)):
        yield trigger[: LONGEST_WORD - len(number)] + number
