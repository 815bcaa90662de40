"""The neural model's subword tokens, or pieces, and how they relate to the n-gram model's words."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from predictor.model.vocabulary import Vocabulary, largest, prefix_range
from predictor.text.tokens import CHIP_MARKS
from predictor.text.words import capitalise

# How byte-level tokenizers write a space, and the first bytes of accented letters.
_SPACE, _ACCENTED = "Ġ", "ÃÄÅ"
_WORDS_WEIGHED = 50_000


class Subwords:
    """The tokenizer, and which of its tokens start or continue a word."""

    def __init__(self, path: Path, size: int, vocabulary: Vocabulary) -> None:
        self._tokenizer = Tokenizer.from_file(str(path)).compile()
        self.of_word = lru_cache(1 << 14)(lambda text: tuple(self.encode(text)))
        written = [""] * size
        for piece, number in self._tokenizer.get_vocab().items():
            written[number] = piece
        self.texts = [piece.removeprefix(_SPACE) for piece in written]
        self.is_letters = is_letters = np.array([text.isascii() and text.isalpha() for text in self.texts])
        self.starts_word = is_letters & np.array([piece.startswith(_SPACE) for piece in written])
        joins = np.array([_joins_word(piece) for piece in written])
        self.continuing = np.flatnonzero(joins)
        self.marks = {
            mark: np.flatnonzero([piece.rstrip("\"')") == mark for piece in written]) for mark in CHIP_MARKS
        }
        """The pieces for each mark: alone, or with a closing quotation mark or bracket."""
        # The pieces that a word can start with, by spelling: without a space before it, and with one.
        self._buckets = []
        for starts in (is_letters & ~self.starts_word, self.starts_word):
            numbers = sorted(np.flatnonzero(starts).tolist(), key=lambda number: self.texts[number].lower())
            self._buckets.append(([self.texts[number].lower() for number in numbers], np.array(numbers)))
        self._weigh_words(vocabulary, size)

    def encode(self, text: str) -> list[int]:
        # Text that looks like a control token stays text.
        plain = text.encode(errors="replace").decode()
        return list(self._tokenizer.encode(plain, add_special_tokens=False, encode_special_tokens=True).ids)

    def encode_before_word(self, text: str) -> list[int]:
        """Line ends are cut into pieces differently when no word follows them."""
        return self.encode(text + "a")[:-1] if text.endswith("\n") else self.encode(text)

    def decode(self, numbers: Sequence[int]) -> str:
        return str(self._tokenizer.decode(list(numbers)))

    def starting(self, letters: str, *, spaced: bool) -> np.ndarray:
        """The pieces that start with these lower-case letters, in any case."""
        keys, numbers = self._buckets[spaced]
        return numbers[slice(*prefix_range(keys, letters))]

    def _weigh_words(self, vocabulary: Vocabulary, size: int) -> None:
        """Finds how common the words that start with each piece are, and the commonest of them."""
        ids = largest(vocabulary.frequencies, _WORDS_WEIGHED)
        ids = ids[np.argsort(vocabulary.frequencies[ids])]
        words = np.array([vocabulary.words[id_] for id_ in ids.tolist()], dtype=object)
        lower = np.array([word.islower() for word in words], dtype=np.bool_)
        (line_end,) = self.encode("\n")
        self.frequency, self.raised_frequency = np.zeros((2, size))
        self.commonest_word = np.full(size, "", dtype=object)
        for forms, frequencies, totals in (
            (
                [capitalise(word) for word in words[lower]],
                vocabulary.frequencies[ids[lower]],
                self.raised_frequency,
            ),
            (list(words), vocabulary.frequencies[ids], self.frequency),
        ):
            for space in ("", " "):
                numbers = np.array(self.encode("".join(f"\n{space}{form}" for form in forms)), dtype=np.intp)
                firsts = numbers[1:][numbers[:-1] == line_end]
                if len(firsts) == len(forms):
                    np.add.at(totals, firsts, frequencies)
                    self.commonest_word[firsts] = forms


def _joins_word(piece: str) -> bool:
    first = piece[1:2] if piece.startswith("'") else piece[:1]
    return first.isalnum() and (first.isascii() or first in _ACCENTED)
