"""How well each reading of a word fits the words on both sides, by each of the language models.

Each pass adds its log probabilities to the readings' features.
"""

from collections.abc import Iterator
from math import log
from typing import TYPE_CHECKING, Protocol

import kenlm

from predictor.model.lstm import Lstm
from predictor.model.ngrams import NgramModel
from predictor.model.vocabulary import Vocabulary
from predictor.proofreading.draft import Draft
from predictor.proofreading.reading import RAREST, Reading
from predictor.scorers.lstm import LstmStateCache
from predictor.text.tokens import BEGIN, END, UNKNOWN, is_word

if TYPE_CHECKING:
    from predictor.neural.passage_scorer import PassageScorer

_LN_10 = log(10)
_WORDS_AFTER = 3
# The slower models start a few words before the last whole block, so that their states serve again.
_LSTM_BLOCK, _LSTM_LEAD = 48, 12
_TRANSFORMER_BLOCK, _TRANSFORMER_LEAD = 160, 16


class Fit(Protocol):
    name: str
    most_readings: int
    """How many it can afford for one word."""
    least_chance: float
    """How likely the pass before must find a reading, for it to be worth this one."""
    least_as_typed: float
    """The same, for the word as it was typed."""

    def score(self, draft: Draft, place: int, readings: list[Reading]) -> Iterator[None]:
        """Pauses between steps."""


class NgramFit:
    name, most_readings, least_chance, least_as_typed = "ngram", 100, 0.0, 0.0

    def __init__(self, ngrams: NgramModel) -> None:
        self._kenlm = ngrams.kenlm
        # KenLM gives a word that it lacks the probability of all unknown words together.
        self._one_unknown = log(RAREST / ngrams.vocabulary.unknown_frequency)

    def score(self, draft: Draft, place: int, readings: list[Reading]) -> Iterator[None]:
        start, stop, variants = draft.window(place, readings)
        reach = self._kenlm.order - 1
        _, state = self._read(None, draft.tokens(start - reach, start)[-reach:])
        following = draft.tokens(stop, stop + reach)[:reach]
        for reading, variant in zip(readings, variants, strict=True):
            reading.features["ngram"] = self._read(state, draft.tokens(start, stop, variant) + following)[0]
        return iter(())

    def log_probability(self, tokens: list[str]) -> float:
        return self._read(None, tokens)[0]

    def _read(self, state: kenlm.State | None, tokens: list[str]) -> tuple[float, kenlm.State]:
        model, total = self._kenlm, 0.0
        if state is None:
            model.NullContextWrite(state := kenlm.State())
        for token in tokens:
            following = kenlm.State()
            if token == BEGIN:
                total += _LN_10 * model.BaseScore(state, END, following)
                model.BeginSentenceWrite(following)
            elif token in model:
                total += _LN_10 * model.BaseScore(state, token, following)
            else:
                total += _LN_10 * model.BaseScore(state, UNKNOWN, following) + self._one_unknown
            state = following
        return total, state


class LstmFit:
    name, most_readings, least_chance, least_as_typed = "lstm", 8, 0.002, 0.0

    def __init__(self, lstm: Lstm, vocabulary: Vocabulary) -> None:
        self._lstm = lstm
        self._vocabulary = vocabulary
        self._states = LstmStateCache(lstm)

    def score(self, draft: Draft, place: int, readings: list[Reading]) -> Iterator[None]:
        start, stop, variants = draft.window(place, readings)
        before = self._states.after(draft.tokens(start // _LSTM_BLOCK * _LSTM_BLOCK - _LSTM_LEAD, start))
        following = draft.tokens(stop, stop + _WORDS_AFTER)[:_WORDS_AFTER]
        for reading, variant in zip(readings, variants, strict=True):
            own = draft.tokens(start, stop, variant)
            tokens, state, lifts = own + following, before, []
            for count, token in enumerate(tokens, start=1):
                lifts.append(log(self._lstm.lifts(state, [token]).item() + 1e-30))
                if count < len(tokens):
                    state = self._lstm.read(state, token)
            # The LSTM says how much likelier than usual a token is.
            usual = sum(log(self._vocabulary.frequency(word) or RAREST) for word in own if is_word(word))
            reading.features["lstm"] = usual + sum(lifts)
        return iter(())


class TransformerFit:
    """It has read `could of` and the like on the web, so it may not undo a sure mark."""

    name, most_readings, least_chance, least_as_typed = "transformer", 5, 0.004, 0.35

    def __init__(self, scorer: PassageScorer) -> None:
        self._scorer = scorer

    def score(self, draft: Draft, place: int, readings: list[Reading]) -> Iterator[None]:
        start, stop, variants = draft.window(place, readings)
        first = max(start // _TRANSFORMER_BLOCK * _TRANSFORMER_BLOCK - _TRANSFORMER_LEAD, 0)
        before, after = draft.text(first, start), draft.text(stop, stop + _WORDS_AFTER)
        texts = [(before + draft.text(start, stop, variant) + after).lstrip() for variant in variants]
        scores = yield from self._scorer.log_probabilities(texts)
        for reading, score in zip(readings, scores, strict=True):
            reading.features["transformer"] = score
