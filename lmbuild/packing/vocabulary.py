"""The sections of the index that list the words."""

from collections.abc import Mapping, Set

import numpy as np

from lmbuild.arrays import Floats, Integers
from predictor.text.language import Language
from predictor.text.tokens import is_word
from predictor.text.words import fold


def vocabulary_sections(
    tokens: list[str], frequency: Floats, unigram: Floats
) -> tuple[Integers, dict[str, np.ndarray]]:
    """Also returns each word's place in `tokens`, whose first is `<unk>`."""
    entries = sorted_words(tokens, frequency)
    numbers = np.array([number for _, number in entries], dtype=np.int64)
    return numbers, {
        "words": lines_section([tokens[number] for _, number in entries]),
        "keys": lines_section([key for key, _ in entries]),
        "frequency": frequency[numbers],
        "unigram": unigram[numbers],
        "unknown_frequency": frequency[:1],
    }


def sorted_words(tokens: list[str], frequency: Floats) -> list[tuple[str, int]]:
    """Each word's folded spelling and its place in `tokens`, in the order of the vocabulary's ids."""
    shares = frequency.tolist()
    entries = sorted(
        (key, -shares[number], token, number)
        for number, token in enumerate(tokens)
        if is_word(token) and (key := fold(token))
    )
    return [(key, number) for key, *_, number in entries]


def dictionary_section(right_words: Set[str], tokens: list[str], language: Language) -> dict[str, np.ndarray]:
    """The right words that are not among `tokens`. A possessive is known by its stem."""
    known, corrections = set(tokens), language.corrections()
    known |= {token.capitalize() for token in tokens}
    words = [
        word
        for word in right_words - known
        if len(word) > 2 and not word.endswith("'s") and corrections.get(word.lower(), word) == word
    ]
    return {"dictionary": lines_section(sorted(words, key=lambda word: (fold(word), word)))} if words else {}


def table_sections(tables: Mapping[str, Mapping[str, float]]) -> dict[str, np.ndarray]:
    sections = {}
    for name, table in tables.items():
        sections[name] = lines_section(list(table))
        sections[f"{name}_shares"] = np.array(list(table.values()), np.float32)
    return sections


def lines_section(strings: list[str]) -> np.ndarray:
    return np.frombuffer("\n".join(strings).encode(), dtype=np.uint8)
