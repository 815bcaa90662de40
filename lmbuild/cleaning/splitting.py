"""Cuts a block of raw text into tokenised sentences. This is the part that runs on every core."""

import html
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache
from hashlib import blake2b
from itertools import count

import numpy as np
import regex
from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer, PunktTrainer

from lmbuild.arrays import Integers
from predictor.text.language import Language
from predictor.text.tokens import GAP, Tokeniser

_REMOVED = " \ufffd "
# Markup that can span white space, which the tokeniser therefore cannot see whole.
_MARKUP = [
    (regex.compile(r"</?(?:a|b|i|u|em|strong|span|small|font|mark)\b[^<>\n]{0,500}>", regex.I), ""),
    (regex.compile(r"</?(?:p|br|hr|div|li|ul|ol|h[1-6]|t[dhr]|blockquote)\b[^<>\n]{0,500}>", regex.I), "\n"),
    (regex.compile(r"<(?!/?s>|unk>)[/!]?[a-zA-Z-][^<>\n]{0,500}>"), _REMOVED),
    (regex.compile(r"\[([^\[\]\n]{1,200})\]\([^()\s]{1,500}\)"), r"\1"),
    (regex.compile(r"\[[^\[\]\n]{1,60}\]|\{\{[^{}\n]{0,500}\}\}|`[^`\n]{1,200}`"), _REMOVED),
    (regex.compile(r"^[ \t]*(?:[#>*•-]+[ \t]+)+", regex.M), ""),
]
_CURLY_QUOTE = regex.compile("[“”„]")
_INNER_STOP = regex.compile(r"[.!?]\S*\s+\S")


@dataclass
class Sentences:
    """Sentences as numbers, which cross between processes far faster than strings do."""

    tokens: list[str]
    numbers: Integers
    """Every sentence's tokens in one run, as places in `tokens`."""
    lengths: Integers
    fingerprints: Integers
    """Equal for sentences that differ only in case and spacing."""


def split_block(text: str, language: Language, mask: frozenset[str]) -> Sentences:
    punkt, tokeniser = _tools(language)
    text = _CURLY_QUOTE.sub('"', html.unescape(text))
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    numbering: dict[str, int] = defaultdict(count().__next__)
    numbers: list[int] = []
    lengths = []
    fingerprints = bytearray()
    for line in text.splitlines():
        for sentence in punkt.tokenize(line) if _INNER_STOP.search(line) else [line]:
            tokens = tokeniser.tokens(sentence)
            if mask:
                tokens = [GAP if token in mask else token for token in tokens]
            if tokens:
                numbers += map(numbering.__getitem__, tokens)
                lengths.append(len(tokens))
                fingerprints += blake2b(" ".join(tokens).lower().encode(), digest_size=8).digest()
    return Sentences(
        list(numbering),
        np.array(numbers, dtype=np.int32),
        np.array(lengths, dtype=np.int32),
        np.frombuffer(fingerprints, dtype=np.uint64),
    )


def with_learnt_abbreviations(language: Language, sample: str) -> Language:
    """For a language that ships with none, Punkt finds them in the text."""
    if language.abbreviations:
        return language
    return replace(language, abbreviations=frozenset(PunktTrainer(sample).get_params().abbrev_types))


@cache
def _tools(language: Language) -> tuple[PunktSentenceTokenizer, Tokeniser]:
    parameters = PunktParameters()
    parameters.abbrev_types = set(language.abbreviations)
    return PunktSentenceTokenizer(parameters), Tokeniser(language)
