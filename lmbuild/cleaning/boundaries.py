"""Finds where sentences end, with nltk's Punkt.

Punkt decides from the chunk that has the stop and from how the next one starts. Run over a whole
text, it spends most of a build on the same few questions, so each is asked once and remembered.
"""

import re
from dataclasses import replace
from functools import lru_cache

import numpy as np
from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer, PunktTrainer

from lmbuild.arrays import Integers
from predictor.text.language import Language

LINE_END = "\ud800"
"""A chunk that no decoded text can hold."""

_CLOSERS = "\"')]}»«’‘›‹*_"
_PLAIN = str.maketrans(dict.fromkeys("»«’‘›‹*_", '"') | dict.fromkeys("123456789", "0"))
_CLOSER_ALONE = re.compile(r"[\"')\]}»]+[.,]?")
_ENDING = 40


class Boundaries:
    """Finds where sentences end, with Punkt."""

    def __init__(self, language: Language) -> None:
        parameters = PunktParameters()
        parameters.abbrev_types = set(language.abbreviations)
        self._punkt = PunktSentenceTokenizer(parameters)
        self._language = language
        self._parts = lru_cache(maxsize=1 << 16)(self._punkt_parts)

    def last_chunks(self, kinds: list[str], places: Integers) -> Integers:
        """`places` spells a text in the different chunks `kinds`, and ends with a line end."""
        is_last = np.array([kind == LINE_END for kind in kinds])[places]
        has_stop = np.array([kind.rstrip(_CLOSERS).endswith((".", "!", "?")) for kind in kinds])[places]
        doubtful = np.flatnonzero(has_stop[:-1] & ~is_last[1:])
        for place, own, following in zip(
            *(part.tolist() for part in _with_next(places, doubtful)), strict=True
        ):
            if self._parts(self._shape(kinds[own]), _start(kinds[following])):
                is_last[place + bool(_CLOSER_ALONE.fullmatch(kinds[following]))] = True
        return np.flatnonzero(is_last)

    def _shape(self, chunk: str) -> str:
        stem = chunk[:-1]
        if len(stem) > 1 and stem.isalpha() and stem.lower() not in self._language.abbreviations:
            return "anyword" + chunk[-1]
        return chunk[-_ENDING:].translate(_PLAIN)

    def _punkt_parts(self, chunk: str, following: str) -> bool:
        if self._language.is_ordinal(chunk):
            return False
        return bool(self._punkt.tokenize(f"{chunk} {following}")[-1] == following)


def _with_next(places: Integers, chosen: Integers) -> tuple[Integers, Integers, Integers]:
    return chosen, places[chosen], places[chosen + 1]


def _start(chunk: str) -> str:
    first = chunk[0]
    return "Next" if first.isupper() else "next" if first.islower() else "," if first in ";:,.!?" else "0"


def with_learnt_abbreviations(language: Language, sample: str) -> Language:
    """For a language that ships with none, Punkt finds them in the text."""
    if language.abbreviations:
        return language
    return replace(language, abbreviations=frozenset(PunktTrainer(sample).get_params().abbrev_types))
