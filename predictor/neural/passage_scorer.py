"""Compares versions of a passage by the neural model's probability for each."""

from collections.abc import Generator
from math import log

from predictor.neural.shape import POSITIONS
from predictor.neural.subwords import Subwords
from predictor.neural.transformer import MOST_BRANCH_TOKENS, Branch, Transformer

# A keystroke may have to wait for one step.
_TOKENS_AT_ONCE = 16
_LONGEST_BRANCH = MOST_BRANCH_TOKENS // 2
_MOST_SHARED = POSITIONS - 2 * MOST_BRANCH_TOKENS
_MOST_REMEMBERED = 300


class PassageScorer:
    def __init__(self, transformer: Transformer, subwords: Subwords, preface: str) -> None:
        """`transformer` has a cache of its own, so that checking does not cost the next keystroke its one."""
        self._transformer = transformer
        self._subwords = subwords
        self._preface = [transformer.shape.first_token, *subwords.encode(preface)]
        self._scores: dict[tuple[str, ...], list[float]] = {}

    def log_probabilities(self, texts: list[str]) -> Generator[None, None, list[float]]:
        """Of each text from where they first differ. It pauses after each step of the model.

        A paragraph is checked again after every edit, and most of its questions are then the same.
        """
        key = tuple(texts)
        scores = self._scores[key] = self._scores.pop(key, []) or (yield from self._score(texts))
        if len(self._scores) > _MOST_REMEMBERED:
            del self._scores[next(iter(self._scores))]
        return scores

    def _score(self, texts: list[str]) -> Generator[None, None, list[float]]:
        encoded = [self._subwords.encode(text) for text in texts]
        columns = list(zip(*encoded, strict=False))
        shared = next((n for n, column in enumerate(columns) if len(set(column)) > 1), len(columns))
        trunk = self._preface + encoded[0][:shared][-_MOST_SHARED:]
        branches = [tuple(tokens[shared : shared + _LONGEST_BRANCH]) for tokens in encoded]
        # Each token's probability is found after the tokens before it. Sorted, those come first.
        wanted = sorted({branch[:end] for branch in branches for end in range(len(branch))})
        logs: dict[Branch, float] = {}
        while wanted:
            # Another check may have used the cache during the pause.
            new = self._transformer.align(trunk[:-1] if wanted[0] == () else trunk)
            if len(new) >= _TOKENS_AT_ONCE:
                self._transformer.run(new[:_TOKENS_AT_ONCE], [])
            else:
                new += trunk[-1:] if wanted[0] == () else []
                count = max(_TOKENS_AT_ONCE - len(new), 1)
                step, wanted = wanted[:count], wanted[count:]
                for start, (probabilities, _) in zip(step, self._transformer.run(new, step), strict=True):
                    for branch in branches:
                        if branch[: len(start)] == start != branch:
                            logs[branch[: len(start) + 1]] = log(
                                probabilities.item(branch[len(start)]) + 1e-30
                            )
            yield
        return [sum(logs[branch[: end + 1]] for end in range(len(branch))) for branch in branches]
