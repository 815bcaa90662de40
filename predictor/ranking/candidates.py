"""Scores the words that the typed letters may lead to: P(word | context) x P(letters | word)."""

from predictor.knowledge import Knowledge
from predictor.ranking.casing import Style
from predictor.ranking.mixer import Mixture
from predictor.text.tokens import is_word
from predictor.text.words import fold

# The words that the context expects are tried as corrections, however unlike the letters they are.
_EXPECTED = 10
_STRAY_LETTER = 0.02


def spelling_likelihoods(
    knowledge: Knowledge, mixture: Mixture, style: Style, count: int, *, finished: bool = False
) -> dict[str, float]:
    """P(letters | word), case aside, for every word worth scoring."""
    key = fold(style.typed)
    nominees = () if finished else filter(is_word, mixture.nominees(key, count))
    likelihoods = {word: style.marks_likelihood(word) for word in nominees}
    if len(key) >= 2 and key.isalpha():
        expected = filter(is_word, mixture.nominees("", _EXPECTED) | mixture.nominees(key[0], _EXPECTED))
        for word, likelihood in knowledge.speller.likelihoods(key, expected, finished=finished).items():
            is_exact = fold(word) == key if finished else fold(word).startswith(key)
            likelihoods[word] = style.marks_likelihood(word) if is_exact else likelihood
    if letter_words := knowledge.language.letter_words:
        for word in likelihoods:
            if len(word) == 1 and word not in letter_words:
                likelihoods[word] *= _STRAY_LETTER
    return likelihoods


def scores_as_shown(mixture: Mixture, style: Style, likelihoods: dict[str, float]) -> dict[str, float]:
    scores: dict[str, float] = {}
    for word, spelling in likelihoods.items():
        shown, case = style.apply(word)
        scores[shown] = scores.get(shown, 0) + mixture.probability(word) * spelling * case
    return scores
