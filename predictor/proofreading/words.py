"""Reads a paragraph as words that know their place in it."""

import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

import regex

from predictor.loaded_model import LoadedModel
from predictor.text.tokens import BEGIN, GAP, NUMBER, OPENERS, is_word
from predictor.text.words import straighten

_CHUNK = regex.compile(r"\S+")
_GRAPHEME = regex.compile(r"\X")
_INVISIBLE = regex.compile(r"[\p{Cf}\ufe0f]")
_PLAIN = str.maketrans("´‐‑", "'--")
_WITH_DIGITS = regex.compile(r"[\"'“‘«(*_]*((?=\d?\p{L})(?=\p{L}*\d)[\p{L}\d]{3,30})[\"'”’»)*_.,!?:;]*")
# A long run of numbers or marks would be read again for every reading of the word after it.
_MOST_BETWEEN = 12
_COMPOUND_PART = regex.compile(r"[^-]+|-")


class Word(NamedTuple):
    start: int
    end: int
    text: str
    """As the tokeniser has it: composed, and with plain apostrophes."""
    before: tuple[str, ...]
    """The tokens between the last word and this one, with `<s>` where a sentence starts."""

    @property
    def starts_sentence(self) -> bool:
        return BEGIN in self.before and OPENERS.issuperset(
            self.before[::-1][: self.before[::-1].index(BEGIN)]
        )

    @property
    def may_start_sentence(self) -> bool:
        """Whether a capital here says nothing of the word, as after a quotation mark, a colon or a bullet."""
        return BEGIN in self.before or (bool(self.before) and self.before[-1] in (*OPENERS, ":", "—", "…"))


def read_words(paragraph: str, model: LoadedModel) -> tuple[list[Word], tuple[str, ...]]:
    """The words, and the tokens after the last of them."""
    words, between = [], [BEGIN]
    for chunk in _CHUNK.finditer(paragraph):
        for token, span in located_tokens(chunk[0], model):
            if span:
                words.append(
                    Word(
                        chunk.start() + span[0],
                        chunk.start() + span[1],
                        token,
                        tuple(between[-_MOST_BETWEEN:]),
                    )
                )
                between = []
            else:
                between.append(token)
        if model.tokeniser.ends_sentence(chunk[0]):
            between.append(BEGIN)
    return words, tuple(between[-_MOST_BETWEEN:])


def chunk_tokens(chunk: str, model: LoadedModel) -> tuple[str, ...]:
    """The tokeniser's tokens, but with letters and digits as one word, and a new compound as its parts."""
    tokens = model.tokeniser.chunk_tokens(chunk)
    if chunk.isalpha():
        return tokens
    if (GAP in tokens or NUMBER in tokens) and (mixed := _WITH_DIGITS.fullmatch(chunk)):
        before, after = chunk[: mixed.start(1)], chunk[mixed.end(1) :]
        return (
            *model.tokeniser.chunk_tokens(before),
            mixed[1],
            *model.tokeniser.chunk_tokens("a" + after)[1:],
        )
    return tuple(
        part
        for token in tokens
        for part in (
            _COMPOUND_PART.findall(token) if "-" in token and not model.is_listed(token) else (token,)
        )
    )


def located_tokens(chunk: str, model: LoadedModel) -> Iterator[tuple[str, tuple[int, int] | None]]:
    """A chunk's tokens, and for each word its span."""
    tokens = chunk_tokens(chunk, model)
    if not any(map(is_checked, tokens)):
        yield from ((token, None) for token in tokens)
        return
    plain, spans = _plain(chunk)
    place = 0
    for token in tokens:
        start = plain.find(token, place) if is_checked(token) else -1
        if start >= 0:
            place = start + len(token)
        yield token, (spans[start][0], spans[place - 1][1]) if start >= 0 else None


def is_checked(token: str) -> bool:
    return token.isalnum() or is_word(token)


def _plain(chunk: str) -> tuple[str, list[tuple[int, int]]]:
    """The chunk as the tokeniser normalises it, and the span that each of its characters came from."""
    if chunk.isascii():
        return chunk, [(place, place + 1) for place in range(len(chunk))]
    plain, spans = "", []
    for grapheme in _GRAPHEME.finditer(chunk):
        visible = _INVISIBLE.sub("", straighten(grapheme[0]).translate(_PLAIN))
        letters = unicodedata.normalize("NFKC", visible)
        plain += letters
        spans += [grapheme.span()] * len(letters)
    return plain, spans
