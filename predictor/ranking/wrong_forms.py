"""Forms that a corpus has taught the model, but that no writer means."""

from predictor.model.ngrams import NextWord
from predictor.model.vocabulary import Vocabulary

_EXPECTED, _TIMES_LIKELIER = 0.05, 10
# Text that is taken from a PDF file may have these capitals in place of the font's ligatures.
_LIGATURES = str.maketrans({"V": "ff", "Y": "ffi"})


def lacks_capital(word: str, next_word: NextWord, vocabulary: Vocabulary) -> bool:
    """Whether a word in small letters is part of a set phrase that gives it a capital, as in `Dear Sir`."""
    capital = word.capitalize()
    if not word.islower() or not vocabulary.frequency(capital):
        return False
    chance = next_word.probability(capital)
    return chance > _EXPECTED and chance > _TIMES_LIKELIER * next_word.probability(word)


def is_misprint(word: str, vocabulary: Vocabulary) -> bool:
    """Such as `diVerent` and `oYce`."""
    if word.islower() or not word[:1].islower():
        return False
    meant = word.translate(_LIGATURES)
    return meant.islower() and vocabulary.frequency(meant) > _TIMES_LIKELIER * vocabulary.frequency(word)
