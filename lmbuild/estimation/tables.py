"""A back-off model, laid out as KenLM's trie is."""

from collections.abc import Sequence
from dataclasses import dataclass

from lmbuild.arrays import Floats, Integers
from lmbuild.storage.columns import Rows, at_sorted


@dataclass
class Ngrams:
    """The n-grams of one order, sorted by suffix and then by first word.

    The row for "a b c" holds the word "a", and the rows of "b c" (its suffix) and of "a b" (its
    context) in the order below. A unigram's row is its word, and its suffix and context are 0.
    """

    first_word: Rows
    suffix: Rows
    context: Rows

    def __len__(self) -> int:
        return len(self.first_word)


@dataclass
class Table(Ngrams):
    """The n-grams of one order, with their probabilities and back-offs."""

    log_probability: Rows
    log_backoff: Rows
    """Base 10, like the probability; 0 for an n-gram that is no context."""


@dataclass
class BackoffModel:
    tokens: list[str]
    """In KenLM's order: `<unk>`, then the rest by their hash."""
    frequency: Floats
    """Each token's share of the text. Kneser-Ney's unigrams count contexts instead."""
    tables: list[Table]


def words_of(tables: Sequence[Ngrams], rows: slice) -> list[Integers]:
    """Spells out some rows of the last table: their first words, their second words, and so on."""
    words, shorter = [tables[-1].first_word[rows]], tables[-1].suffix[rows]
    for table in reversed(tables[1:-1]):
        words.append(at_sorted(table.first_word, shorter))
        shorter = at_sorted(table.suffix, shorter)
    return [*words, shorter] if len(tables) > 1 else words
