"""Finds the words that the typed letters may lead to, with P(word | context) and P(letters | word)."""

from collections.abc import Collection
from typing import NamedTuple

from predictor.knowledge import Knowledge
from predictor.ranking.casing import Style
from predictor.ranking.mixer import Mixture
from predictor.text.tokens import is_word
from predictor.text.words import fold

# The words that the context expects are tried as corrections, however unlike the letters they are.
_EXPECTED = 10
_STRAY_LETTER = 0.02


class Candidates(NamedTuple):
    """Both are by the form in which a word is shown."""

    probability: dict[str, float]
    likelihood: dict[str, float]


def find_candidates(
    knowledge: Knowledge, mixture: Mixture, style: Style, count: int, also: Collection[str], *, finished: bool
) -> Candidates:
    """`also` are another source's nominees, whether or not they start with the typed letters."""
    key = fold(style.typed)
    exact = () if finished else mixture.nominees(key, count).union(w for w in also if fold(w).startswith(key))
    spellings = {word: style.marks_likelihood(word) for word in exact if is_word(word)}
    if len(key) >= 2 and key.isalpha():
        expected = filter(
            is_word, mixture.nominees("", _EXPECTED).union(mixture.nominees(key[0], _EXPECTED), also)
        )
        for word, likelihood in knowledge.speller.likelihoods(key, expected, finished=finished).items():
            is_exact = fold(word) == key if finished else fold(word).startswith(key)
            spellings[word] = style.marks_likelihood(word) if is_exact else likelihood
    letter_words = knowledge.language.letter_words
    probabilities, likelihoods = found = Candidates({}, {})
    for word, likelihood in spellings.items():
        shown, chance = style.apply(word)
        if len(word) == 1 and letter_words and word not in letter_words:
            likelihood *= _STRAY_LETTER
        probabilities[shown] = probabilities.get(shown, 0) + mixture.probability(word) * chance
        likelihoods[shown] = max(likelihoods.get(shown, 0), likelihood * style.case_likelihood(shown))
    return found
