"""Keeps the neural model in step with the text, and runs it as seldom as it can."""

import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from predictor.neural.shape import POSITIONS
from predictor.neural.subwords import Subwords
from predictor.neural.transformer import MOST_BRANCH_TOKENS, SINK_TOKENS, Branch, Transformer

_MOST_TOKENS = POSITIONS - MOST_BRANCH_TOKENS
_TOKENS_DROPPED = 64
# After a jump, reading costs about a millisecond a character.
_FRESH_CHARACTERS = 500
_ANCHOR_CHARACTERS = 60
_TOKENS_AT_ONCE = 32
_MOST_KNOWN = 48
_LONGEST_BRANCH = MOST_BRANCH_TOKENS // 4
# The next key may have to wait for a step that a pause began.
_TOKENS_IN_A_PAUSE, _WORTH_A_PAUSE = 3, 0.015
# A step costs as much as this many more tokens in it would. A request may spend the allowance, or
# if it has a deadline, as much of the larger one as there is time for.
_STEP_COST, _ALLOWANCE, _TIMED_ALLOWANCE = 4.4, 26.0, 48.0


class Known(NamedTuple):
    """What the model gave after one branch."""

    probabilities: np.ndarray
    state: np.ndarray
    ends: float
    """The chance that the next token is no part of the last word."""


class ContextWindow:
    """The part of the text that the model has read, and the probabilities that it has given."""

    def __init__(self, transformer: Transformer, subwords: Subwords) -> None:
        self._transformer = transformer
        self._subwords = subwords
        self._text: str | None = None
        self._start = 0
        self._anchor = ""
        self._tokens: list[int] = []
        self._allowance = 0.0
        self._deadline: float | None = None
        self._seconds_per_cost = 0.0025
        self.known: dict[Branch, Known] = {}
        """For the text, and for the branches that have been run."""

    def follow(self, text: str, deadline: float | None) -> None:
        """Starts a request. Afterwards `known` has the empty branch, whatever that costs."""
        self._allowance, self._deadline = _ALLOWANCE if deadline is None else _TIMED_ALLOWANCE, deadline
        if text != self._text:
            self._text = text
            tokens = self._tokens_in_view(text)
            added = tuple(tokens[len(self._tokens) :])
            still_true = self.known if tokens[: len(self._tokens)] == self._tokens else {}
            self.known = {
                branch[len(added) :]: known
                for branch, known in still_true.items()
                if branch[: len(added)] == added
            }
            self._tokens = tokens
            if len(tokens) > _MOST_TOKENS:
                self._slide(text)
        if () not in self.known:
            self._run([()])

    def look_ahead(self, branches: Sequence[Branch]) -> bool:
        """Runs, in one step, as many of the branches as there is time for. Returns whether it ran any."""
        affordable = self._allowance
        if self._deadline is not None:
            affordable = min(affordable, (self._deadline - time.monotonic()) / self._seconds_per_cost)
        pending = len(self._transformer.align(self._tokens))
        chosen: list[Branch] = []
        tree: set[Branch] = set()
        for branch in branches:
            starts = [branch[:end] for end in range(1, len(branch) + 1)]
            more = [start for start in starts if start not in self.known and start not in chosen]
            cost = _STEP_COST + pending + len(self._transformer.unrun(chosen + more))
            fits = len(branch) <= _LONGEST_BRANCH and len(tree.union(starts)) <= MOST_BRANCH_TOKENS
            if more and fits and cost <= affordable:
                chosen += more
                tree.update(starts)
        if chosen:
            self._run(chosen)
        return bool(chosen)

    def reach(self, branch: Branch) -> bool:
        """Runs a branch, if that is needed and there is time. Returns whether it is known."""
        return branch in self.known or (self.look_ahead([branch]) and branch in self.known)

    def read_ahead(self, likely: dict[Branch, float]) -> Iterator[None]:
        """Grows a tree from these branches, the likeliest first, a few tokens at a step."""
        text, waiting = self._text, dict(likely)
        # A request between two steps may have moved to another text.
        while text == self._text and len(self.known) < _MOST_KNOWN:
            while grown := [branch for branch in waiting if branch in self.known]:
                for branch in grown:
                    waiting |= self._likely_after(branch, waiting.pop(branch))
            if not waiting:
                return
            self._run(sorted(waiting, key=waiting.__getitem__, reverse=True)[:_TOKENS_IN_A_PAUSE])
            yield

    def _likely_after(self, branch: Branch, chance: float) -> dict[Branch, float]:
        chances = chance * self.known[branch].probabilities
        likely = np.flatnonzero(chances >= _WORTH_A_PAUSE).tolist() if len(branch) < _LONGEST_BRANCH else []
        return {(*branch, piece): chances.item(piece) for piece in likely}

    def _run(self, branches: list[Branch]) -> None:
        transformer = self._transformer
        new = transformer.align(self._tokens)
        if branches == [()] and not new:
            # After a deletion the cache has the last token, but its probabilities are gone.
            transformer.align(self._tokens[:-1])
            new = self._tokens[-1:]
        while len(new) > _TOKENS_AT_ONCE:
            transformer.run(new[:_TOKENS_AT_ONCE], [])
            new = new[_TOKENS_AT_ONCE:]
        cost, started = _STEP_COST + len(new) + len(transformer.unrun(branches)), time.monotonic()
        while len(self.known) > _MOST_KNOWN:
            del self.known[max(self.known, key=len)]
        for branch, (probabilities, state) in zip(branches, transformer.run(new, branches), strict=True):
            goes_on = float(probabilities.take(self._subwords.continuing).sum())
            self.known[branch] = Known(probabilities, state, max(1 - goes_on, 1e-6))
        self._seconds_per_cost += 0.2 * ((time.monotonic() - started) / cost - self._seconds_per_cost)
        self._allowance -= cost

    def _tokens_in_view(self, text: str) -> list[int]:
        """Starts where it did before, if that place is still there and near, so that the cache serves."""
        start = self._start if text.startswith(self._anchor, self._start) else text.rfind(self._anchor)
        if 0 <= start <= len(text) < start + 12 * _MOST_TOKENS:
            tokens = self._tokens_from(text, start)
            unread = len(tokens) - self._transformer.shared_with(tokens)
            is_too_short = start > 0 and len(text) - start < _ANCHOR_CHARACTERS
            if unread < _FRESH_CHARACTERS // 4 and not is_too_short:
                return tokens
        start = max(len(text) - _FRESH_CHARACTERS, 0)
        return self._tokens_from(text, max(start, text.find(" ", start)) if start else 0)

    def _tokens_from(self, text: str, start: int) -> list[int]:
        self._start, self._anchor = start, text[start : start + _ANCHOR_CHARACTERS] if start else ""
        opening = self._subwords.encode(text[:_ANCHOR_CHARACTERS])[: SINK_TOKENS - 1] if start else []
        first = self._transformer.shape.first_token
        return [first, *opening, *self._subwords.encode_before_word(text[start:])]

    def _slide(self, text: str) -> None:
        """Drops the oldest words from the window and from the cache alike."""
        old = self._tokens
        least = len(old) - _MOST_TOKENS + _TOKENS_DROPPED
        cut = next(
            (place for place in range(least, least + 32) if self._subwords.starts_word[old[place]]), least
        )
        tokens = self._tokens_from(text, max(len(text) - len(self._subwords.decode(old[cut:])), 0))
        self._transformer.align(old)
        if tokens[SINK_TOKENS:] == old[cut:] and len(self._transformer.tokens) > cut:
            self._transformer.drop_oldest(cut - SINK_TOKENS)
        else:
            self.known = {}
        self._tokens = [*tokens[:SINK_TOKENS], *tokens[SINK_TOKENS:][SINK_TOKENS - _MOST_TOKENS :]]
