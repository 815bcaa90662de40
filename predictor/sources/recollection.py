"""Keeps the recurrent model in step with the text before the caret."""

from predictor.model.cell import State
from predictor.model.recurrent import Recurrent

# After a jump it reads this many tokens, and so many states are kept for a writer who deletes.
_TOKENS = 32


class Recollection:
    def __init__(self, recurrent: Recurrent) -> None:
        self._recurrent = recurrent
        self._tokens: list[str] = []
        # By the number of tokens that have been read.
        self._states: dict[int, State] = {}

    def after(self, tokens: list[str]) -> State:
        start = max(len(tokens) - _TOKENS, 0)
        state = self._recurrent.blank
        for read in sorted(self._states, reverse=True):
            if start <= read <= len(tokens) and tokens[:read] == self._tokens[:read]:
                start, state = read, self._states[read]
                break
        else:
            self._states = {}
        self._states = {read: kept for read, kept in self._states.items() if start - _TOKENS < read <= start}
        for read, token in enumerate(tokens[start:], start=start + 1):
            state = self._states[read] = self._recurrent.read(state, token)
        self._tokens = tokens.copy()
        return state
