"""Keeps the recurrent model in step with the text before the caret."""

from predictor.model.cell import State
from predictor.model.recurrent import Recurrent

_BLOCK = 24
_MOST_STATES = 8 * _BLOCK


class Recollection:
    """The state depends only on the tokens, and not on whether they were typed or jumped to.

    So it is read afresh from the start of the last whole block. The run that will take over at the next
    block is kept up meanwhile, so that no one word has to read a whole block.
    """

    def __init__(self, recurrent: Recurrent) -> None:
        self._recurrent = recurrent
        self._states: dict[tuple[str, ...], State] = {}

    def after(self, tokens: list[str]) -> State:
        block_start = len(tokens) // _BLOCK * _BLOCK
        self._state(tuple(tokens[block_start:]))
        return self._state(tuple(tokens[max(block_start - _BLOCK, 0) :]))

    def _state(self, run: tuple[str, ...]) -> State:
        if not run:
            return self._recurrent.blank
        if run not in self._states:
            self._states[run] = self._recurrent.read(self._state(run[:-1]), run[-1])
            if len(self._states) > _MOST_STATES:
                del self._states[next(iter(self._states))]
        return self._states[run]
