"""Finds the capitals that only the words before call for."""

from predictor.model.ngrams import NextWord
from predictor.model.vocabulary import Vocabulary

_EXPECTED, _TIMES_LIKELIER = 0.05, 10


def lacks_capital(word: str, next_word: NextWord, vocabulary: Vocabulary) -> bool:
    """Whether a word in small letters is part of a set phrase that gives it a capital, as in `Dear Sir`."""
    capital = word.capitalize()
    if not word.islower() or not vocabulary.frequency(capital):
        return False
    chance = next_word.probability(capital)
    return chance > _EXPECTED and chance > _TIMES_LIKELIER * next_word.probability(word)
