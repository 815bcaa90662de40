"""The sections of the index that list the words."""

import numpy as np

from lmbuild.arrays import Floats, Integers
from predictor.text.language import Language
from predictor.text.tokens import is_word
from predictor.text.words import fold


def vocabulary_sections(
    tokens: list[str], frequency: Floats, unigram: Floats, language: Language
) -> tuple[Integers, dict[str, np.ndarray]]:
    """Also returns each word's place in `tokens`, whose first is `<unk>`."""
    shares = frequency.tolist()
    entries = sorted(
        (key, -shares[number], token, number)
        for number, token in enumerate(tokens)
        if is_word(token) and (key := fold(token))
    )
    numbers = np.array([number for *_, number in entries], dtype=np.int64)
    return numbers, {
        "words": _lines([word for _, _, word, _ in entries]),
        "keys": _lines([key for key, *_ in entries]),
        "frequency": frequency[numbers],
        "unigram": unigram[numbers],
        "unknown_frequency": frequency[:1],
    }


def _lines(strings: list[str]) -> np.ndarray:
    return np.frombuffer("\n".join(strings).encode(), dtype=np.uint8)
