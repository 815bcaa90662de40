"""Finds each word's usual case."""

from collections import defaultdict

import numpy as np

from lmbuild.arrays import Integers, Mask
from lmbuild.cleaning.splitting import Sentences
from predictor.text.tokens import OPENERS, is_word

# A second case, like "May" beside "may", is a word of its own once it is this common.
_VARIANT_SHARE = 0.03
_VARIANT_COUNT = 3


class CaseClues:
    """Tells where a capital says something about the word, and where only about its position."""

    def __init__(self, tokens: list[str]) -> None:
        self.is_word = np.array([is_word(token) for token in tokens], dtype=np.bool_)
        self._is_raised = self.is_word & np.array([token[0].isupper() for token in tokens], dtype=np.bool_)
        self._opens = np.array([token in OPENERS or token in ":!?" for token in tokens], dtype=np.bool_)

    def forced(self, sentences: Sentences) -> Mask:
        """Marks the first word of a sentence or quotation, and all of a title or a shout."""
        numbers, lengths, starts = sentences.numbers, sentences.lengths, sentences.starts
        words = np.add.reduceat(self.is_word[numbers], starts, dtype=np.int32)
        raised = np.add.reduceat(self._is_raised[numbers], starts, dtype=np.int32)
        forced = np.repeat((words >= 4) & (raised >= 0.8 * words), lengths)
        forced[starts] = True
        forced[1:] |= self._opens[numbers[:-1]]
        return forced


def choose_cases(tokens: list[str], evidence: Integers, counts: Integers) -> tuple[Integers, Integers]:
    """What each token becomes where its case was forced, and where it was free.

    `evidence` counts free uses in edited text; `counts`, all uses, decides where there are none.
    """
    variants = defaultdict(list)
    for number, token in enumerate(tokens):
        variants[token.lower()].append(number)
    when_forced = np.arange(len(tokens), dtype=np.int32)
    when_free = when_forced.copy()
    for numbers in variants.values():
        if len(numbers) == 1:
            continue
        usual = max(numbers, key=lambda number: (evidence[number], tokens[number].islower(), counts[number]))
        enough = max(_VARIANT_COUNT, _VARIANT_SHARE * evidence[numbers].sum())
        when_forced[numbers] = usual
        when_free[[number for number in numbers if evidence[number] < enough]] = usual
    return when_forced, when_free
