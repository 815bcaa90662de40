"""Words with two right spellings, of which a writer keeps to one: `colour` and `color`, Russian ё and е."""

import locale
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from predictor.errors import ForewordError
from predictor.model.vocabulary import Vocabulary
from predictor.paths import RESOURCES
from predictor.text.language import language_table, listed, shipped_languages

# A form with the optional letter that is rarer than this beside the plain one is another word, or a slip.
_LEAST_SHARE = 0.05


@dataclass
class SpellingChoice:
    """The spelling to use until the text shows one. Shared by a predictor and its neural twin."""

    name: str = ""
    """Such as `british`. Empty for none."""


class Spelling(NamedTuple):
    """One of a language's two ways to spell."""

    name: str
    respellings: Mapping[str, str]
    """From the words of the other way."""
    signs: frozenset[str]
    """The words that only a writer of this way would use."""


class Variants(NamedTuple):
    spellings: tuple[Spelling, ...] = ()
    usual: str = ""
    """The name of the one to use when nothing chooses."""


def variants_of(code: str, vocabulary: Vocabulary) -> Variants:
    table = language_table(code)
    if "spellings" in table:
        text = (RESOURCES / "spelling" / f"{code}-variants.tsv").read_text(encoding="utf-8")
        pairs = [line.split("\t") for line in text.splitlines() if not line.startswith("#")]
        return Variants(_both_ways(list(table["spellings"]), pairs))
    if "optional_letter" in table:
        return Variants(_both_ways(["marked", "plain"], list(_marked_and_plain(code, vocabulary))), "plain")
    return Variants()


def chosen_spelling(name: str | None) -> str:
    """`name` is a spelling, or a locale such as `en_GB` that implies one, or None for the system's."""
    tables = {code: language_table(code).get("spellings", {}) for code in shipped_languages()}
    known = {spelling: regions for table in tables.values() for spelling, regions in table.items()}
    if name is None:
        # Unlike `getlocale`, this does not fail on a locale that Python has never heard of.
        name = locale.setlocale(locale.LC_CTYPE)
    elif name.lower() in known:
        return name.lower()
    elif name.isalpha() and len(name) > len("eng"):
        raise ForewordError(f"The spelling must be {' or '.join(known)}, or a locale, not {name[:20]!r}.")
    region = name.replace("-", "_").partition(".")[0].rpartition("_")[2]
    return next((each for each, regions in known.items() if region in map(str.strip, regions.split(";"))), "")


def _both_ways(names: list[str], pairs: list[list[str]]) -> tuple[Spelling, ...]:
    """A form that ends in `?` is also right the other way, so it is no sign and is never respelt."""
    spellings = []
    for own, name in enumerate(names):
        respellings = {pair[1 - own]: pair[own].rstrip("?") for pair in pairs if pair[1 - own][-1] != "?"}
        spellings.append(Spelling(name, respellings, frozenset(pair[own] for pair in pairs)))
    return tuple(spellings)


def _marked_and_plain(code: str, vocabulary: Vocabulary) -> Iterator[list[str]]:
    marked, plain = language_table(code)["optional_letter"]
    needs_mark = listed(code, "needs_optional_letter")
    for word in (word for word in vocabulary.words if marked in word):
        other = word.replace(marked, plain)
        if word in needs_mark:
            yield [word, other + "?"]
        else:
            is_rare = vocabulary.frequency(word) < _LEAST_SHARE * vocabulary.frequency(other)
            yield [word, other + "?" * is_rare]
