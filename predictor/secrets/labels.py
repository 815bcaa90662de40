"""The words that name a secret, from `resources/secrets`, and where they stand in a text."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cache
from itertools import groupby

from predictor.paths import RESOURCES
from predictor.text.language import Language

# Writers of every language use its labels, in sentences of their own language.
_BORROWED = "en"
_REST_OF_WORD = re.compile(r"[^\W\d_]{0,40}")


class Kind(Enum):
    """Each value is a key of the files."""

    PLAIN = "labels"
    LIST = "list_labels"
    AMBIGUOUS = "ambiguous_labels"


@dataclass(frozen=True)
class Grammar:
    """The words that may stand around a label. `resources/secrets/en.toml` describes them."""

    links: frozenset[str]
    weak_links: frozenset[str]
    fillers: frozenset[str]
    prepositions: frozenset[str]
    prose: frozenset[str]
    stop_words: frozenset[str]

    def is_ordinary(self, word: str) -> bool:
        return word in self.stop_words or word in self.prose


@dataclass(frozen=True)
class Label:
    """A word such as "password", where it stands in a text."""

    start: int
    end: int
    kind: Kind
    grammar: Grammar


def find_labels(text: str) -> Iterator[Label]:
    """Those of every language, in order. `text` is in lower case."""
    pattern, entries = _index()
    text = text.replace("-", " ").replace("_", " ")
    position = 0
    while found := pattern.search(text, position):
        entry, kind, grammar = entries[found[0]]
        start, end = found.span()
        if entry.endswith("*") and (rest := _REST_OF_WORD.match(text, end)):
            end = rest.end()
        starts_word = entry.startswith("*") or not text[start - 1 : start].isalpha()
        if starts_word and not text[end : end + 1].isalpha():
            yield Label(start, end, kind, grammar)
            position = end
        else:
            position = start + 1  # `wifi pass` is not in `wifi password`, but another label is.


@cache
def _index() -> tuple[re.Pattern[str], dict[str, tuple[str, Kind, Grammar]]]:
    files = {
        path.stem: {
            key: frozenset(filter(None, map(str.strip, entries.split(","))))
            for key, entries in tomllib.loads(path.read_text(encoding="utf-8")).items()
        }
        | {"stop_words": frozenset(Language.named(path.stem).stop_words())}
        for path in sorted((RESOURCES / "secrets").glob("*.toml"))
    }
    entries: dict[str, tuple[str, Kind, Grammar]] = {}
    for code, own in files.items():
        grammar = _grammar(own, list(files.values()) if code == _BORROWED else [own])
        entries |= {entry.strip("*"): (entry, kind, grammar) for kind in Kind for entry in own[kind.value]}
    return re.compile(_any_of(sorted(entries, reverse=True))), entries


def _grammar(own: dict[str, frozenset[str]], languages: list[dict[str, frozenset[str]]]) -> Grammar:
    def merged(key: str) -> frozenset[str]:
        return own[key].union(*(words[key] - {"*"} for words in languages))

    return Grammar(
        links=merged("links") - own["weak_links"],
        weak_links=own["weak_links"],
        fillers=merged("fillers"),
        prepositions=merged("prepositions"),
        prose=merged("prose"),
        stop_words=merged("stop_words"),
    )


def _any_of(words: list[str]) -> str:
    """Groups sorted words by their first letters, which searches several times faster than a flat list."""
    branches = (
        re.escape(first) + _any_of([word[1:] for word in group]) if first else ""
        for first, group in groupby(words, key=lambda word: word[:1])
    )
    return f"(?:{'|'.join(branches)})"
