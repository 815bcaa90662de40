"""Reads a finished text, for the neural model's hidden state before each of its words and marks."""

from collections.abc import Iterator
from itertools import batched

import numpy as np
import regex

from predictor.neural.subwords import Subwords
from predictor.neural.transformer import Transformer
from predictor.text.tokens import CHIP_MARKS
from predictor.text.words import WORD

_PLACE = regex.compile(rf" ?(?P<token>{WORD.pattern})|(?<=\w)(?P<token>\L<marks>)", marks=CHIP_MARKS)
_PASSAGE_TOKENS = 320
_TOKENS_AT_ONCE = 16
_MOST_CHARACTERS_BETWEEN = 60


class StateReader:
    def __init__(self, transformer: Transformer, subwords: Subwords, preface: str) -> None:
        """`transformer` has a cache of its own, so that another thread may use this."""
        self._transformer = transformer
        self._subwords = subwords
        self._preface = [transformer.shape.first_token, *subwords.encode_before_word(preface)]
        self.model = transformer.fingerprint

    def passages(self, text: str) -> Iterator[tuple[list[str], np.ndarray] | None]:
        """The words and marks of each passage, with a state for each. None is a pause after a step."""
        for tokens, places, pieces in self._cut(text):
            self._transformer.align(self._preface[:-1])
            known, states = len(self._transformer.tokens), []
            for step in batched(pieces[known : places[-1] + 1], _TOKENS_AT_ONCE, strict=False):
                states.append(self._transformer.read(step))
                yield None
            yield tokens, np.concatenate(states)[np.subtract(places, known)]

    def _cut(self, text: str) -> Iterator[tuple[list[str], list[int], list[int]]]:
        """A passage's words and marks, the place of the piece before each, and all its pieces."""
        tokens: list[str] = []
        places: list[int] = []
        pieces, done = list(self._preface), 0
        for found in _PLACE.finditer(text):
            if tokens:
                between = text[done : found.start()][:_MOST_CHARACTERS_BETWEEN]
                pieces += self._subwords.encode_before_word(between)
            if len(pieces) > _PASSAGE_TOKENS:
                yield tokens, places, pieces
                tokens, places, pieces = [], [], list(self._preface)
            tokens.append(found["token"])
            places.append(len(pieces) - 1)
            done = found.start()
        if tokens:
            yield tokens, places, pieces
