"""A back-off model in memory, laid out as KenLM's trie is."""

from dataclasses import dataclass

from lmbuild.arrays import Floats, Integers


@dataclass
class Ngrams:
    """The n-grams of one order, sorted by suffix and then by first word.

    The row for "a b c" holds the word "a", and the rows of "b c" (its suffix) and of "a b" (its
    context) in the order below. A unigram's row is its word, and its suffix and context are 0.
    """

    first_word: Integers
    suffix: Integers
    context: Integers

    def __len__(self) -> int:
        return len(self.first_word)


@dataclass
class Table(Ngrams):
    log_probability: Floats
    log_backoff: Floats
    """Base 10, like the probability; 0 for an n-gram that is no context."""


@dataclass
class Model:
    tokens: list[str]
    """In KenLM's order: `<unk>`, then the rest by their hash."""
    frequency: Floats
    """Each token's share of the text. Kneser-Ney's unigrams count contexts instead."""
    tables: list[Table]
