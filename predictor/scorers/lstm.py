"""The LSTM as a scorer."""

import numpy as np

from predictor.model.lstm import Lstm
from predictor.model.lstm_cell import LstmState
from predictor.scorers.interface import Phrase, Prediction, Query, Scorer

_BLOCK = 24
_MOST_STATES = 8 * _BLOCK


class LstmScorer(Scorer):
    def __init__(self, lstm: Lstm) -> None:
        self._lstm = lstm
        self._states = LstmStateCache(lstm)

    def predict(self, query: Query) -> list[Prediction]:
        return [_LstmPrediction(self._lstm, self._states.after(query.history, query.phrase))]


class _LstmPrediction(Prediction):
    name = "lstm"

    def __init__(self, lstm: Lstm, state: LstmState) -> None:
        self._lstm = lstm
        self._state = state

    def nominate(self, key: str, count: int) -> list[str]:
        return self._lstm.likeliest(self._state, key, count)

    def score(self, words: list[str], prior: np.ndarray) -> np.ndarray:
        probabilities: np.ndarray = prior * self._lstm.lifts(self._state, words)
        return probabilities


class LstmStateCache:
    """Gives a state that depends only on the tokens, and not on whether they were typed or jumped to.

    Reading starts at the last whole block of tokens. The run that will take over at the next block is
    kept up meanwhile, so that no one word has to read a whole block.
    """

    def __init__(self, lstm: Lstm) -> None:
        self._lstm = lstm
        self._states: dict[tuple[str, ...], LstmState] = {}

    def after(self, tokens: list[str], phrase: Phrase = ()) -> LstmState:
        block_start = len(tokens) // _BLOCK * _BLOCK
        self._state(tuple(tokens[block_start:]))
        return self._state((*tokens[max(block_start - _BLOCK, 0) :], *phrase))

    def _state(self, run: tuple[str, ...]) -> LstmState:
        if not run:
            return self._lstm.blank
        if run not in self._states:
            self._states[run] = self._lstm.read(self._state(run[:-1]), run[-1])
            if len(self._states) > _MOST_STATES:
                del self._states[next(iter(self._states))]
        return self._states[run]
