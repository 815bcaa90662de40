"""Finds the words that the typed letters may lead to, with P(word | context) and P(letters | word)."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from predictor.loaded_model import LoadedModel
from predictor.ranking.mixer import Mixture
from predictor.text.casing import CaseStyle
from predictor.text.tokens import has_stray_digit, is_word
from predictor.text.words import fold

# The weight of a single letter that is no word, such as `b`.
_STRAY_LETTER = 0.02
# Letters that spell a right word are seldom a slip, unless they are very few.
SHORTEST_STEM, _RIGHT_WORD_MISTAKEN = 4, 0.35
# Extra nominees beyond the number asked for, since mixing, case and quantising all reorder the nominees.
_SPARE_NOMINEES = 2
_KNOWN_BRAND = 2e-6
# The speller is slow, so it is skipped if two or three letters start enough words that score this much.
_BEYOND_CORRECTION = {2: 3e-6, 3: 1e-4}


class Candidates(NamedTuple):
    """The words that one request chooses from. Each array has a column a word."""

    words: list[str]
    """In the form in which they are shown."""
    tokens: dict[str, str]
    """For each of those, the word as its source has it."""
    evidence: np.ndarray
    """What `Mixture.combine` takes."""
    probability: np.ndarray
    likelihood: np.ndarray

    def scores(self, probability: np.ndarray) -> dict[str, float]:
        return dict(zip(self.words, (probability * self.likelihood).tolist(), strict=True))


def find_candidates(
    model: LoadedModel, mixture: Mixture, style: CaseStyle, n: int, also: Collection[str], *, finished: bool
) -> Candidates:
    """Enough to choose the best `n` from. `also` are another source's nominees, whatever they start with."""
    key, count = fold(style.typed), n + _SPARE_NOMINEES
    exact = () if finished else mixture.nominees(key, count).union(w for w in also if fold(w).startswith(key))
    spellings = {word: style.marks_likelihood(word) if key else 1 for word in sorted(exact) if is_word(word)}
    is_correctable = len(key) >= 2 and (key.isalpha() or has_stray_digit(key)) and not style.is_literal
    if not is_correctable or (len(key) in _BEYOND_CORRECTION and len(spellings) > n):
        found = _weighed(model, mixture, style, spellings)
        scores = found.probability * found.likelihood
        if not is_correctable or np.count_nonzero(scores > _BEYOND_CORRECTION[len(key)]) > n:
            return found
    # The words that the context expects are tried as corrections, however unlike the letters they are.
    expected = mixture.nominees("", count).union(mixture.nominees(key[0], count), also)
    corrections = model.speller.likelihoods(key, sorted(filter(is_word, expected)), finished=finished)
    is_right_word = not finished and len(key) >= SHORTEST_STEM and model.is_known(style.typed)
    doubt = _RIGHT_WORD_MISTAKEN if is_right_word else 1
    for word, likelihood in corrections.items():
        is_exact = fold(word) == key if finished else fold(word).startswith(key)
        if is_exact:
            spellings[word] = style.marks_likelihood(word)
        elif not _is_code(word, model):
            spellings[word] = doubt * likelihood
    return _weighed(model, mixture, style, spellings)


def _is_code(word: str, model: LoadedModel) -> bool:
    """A rare word with a capital inside is a program's variable or a misprint, which no one means."""
    return word[0].islower() and not word.islower() and 0 < model.vocabulary.frequency(word) < _KNOWN_BRAND


def _weighed(
    model: LoadedModel, mixture: Mixture, style: CaseStyle, spellings: dict[str, float]
) -> Candidates:
    words, letter_words = list(spellings), model.language.letter_words
    respelt = list(map(style.respelt, words))
    forms = style.forms(respelt)
    likelihoods: dict[str, float] = {}
    tokens: dict[str, str] = {}
    for (word, likelihood), spelt, (shown, _) in zip(spellings.items(), respelt, forms, strict=True):
        if spelt != word and style.is_start_of(spelt):
            likelihood = style.marks_likelihood(spelt)
        if len(word) == 1 and letter_words and word not in letter_words:
            likelihood *= _STRAY_LETTER
        if not shown.islower():
            likelihood *= style.case_likelihood(shown)
        if likelihood >= likelihoods.get(shown, 0):
            likelihoods[shown], tokens[shown] = likelihood, word
    evidence = mixture.evidence(words)
    if style.changes_case or respelt != words:
        # Several words may be shown alike.
        columns = {shown: column for column, shown in enumerate(likelihoods)}
        merging = np.zeros((len(words), len(columns)))
        merging[range(len(words)), [columns[shown] for shown, _ in forms]] = [chance for _, chance in forms]
        evidence = evidence @ merging
    likelihood_row = np.fromiter(likelihoods.values(), np.float64, len(likelihoods))
    return Candidates(list(likelihoods), tokens, evidence, mixture.combine(evidence), likelihood_row)
