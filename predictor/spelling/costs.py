"""How surprising the typed letters are, for many candidate words at once.

This is an edit distance in which a piece of up to two letters can stand for another (Brill and
Moore 2000), such as `f` for `ph`. A cost is a negative natural log probability. The marks for the
start and finish of a word count as letters, so errors there have costs of their own.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from predictor.spelling.error_model import FINISH, START, ErrorModel

_NEVER = 1000.0
# For the errors that nothing was fitted to, and as ceilings on the fitted ones.
_WRONG, _MISSING, _EXTRA = 7.5, 5.0, 7.0
_NEIGHBOUR, _EXTRA_NEIGHBOUR, _SWAPPED, _DOUBLED, _UNDOUBLED, _MIRRORED = 4.8, 5.2, 3.0, 4.2, 2.5, 4.2
_MIRRORS = {"b": "dp", "d": "b", "p": "qb", "q": "p"}
_PADDING, _OTHER = "\0", "?"


class EditCosts:
    def __init__(self, errors: ErrorModel, letters: str) -> None:
        self._errors = errors
        self._alphabet = _OTHER + _PADDING + START + FINISH + letters
        self._codes = np.zeros(1 << 16, dtype=np.intp)
        self._codes[[ord(symbol) for symbol in self._alphabet]] = np.arange(len(self._alphabet))
        self._row = lru_cache(maxsize=1024)(self._costs_of_typing)

    def costs(self, typed: str, keys: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """For each key, the cost if `typed` is all of the word, and the cost if it is only a start."""
        size, width = len(self._alphabet), min(max(map(len, keys)), len(typed) + 5) + 2
        text = "".join([f"{START}{key}{FINISH}"[:width].ljust(width, _PADDING) for key in keys])
        points = np.frombuffer(text.encode("utf-32-le"), dtype=np.uint32)
        singles = self._codes.take(points, mode="clip").reshape(len(keys), width).T.copy()
        # pieces[0][j] is the letter at place j + 1, and pieces[1][j] the pair that ends there.
        pieces = np.stack([singles[1:], (singles[:-1] + 1) * size + singles[1:]])
        skipping = np.zeros((width + 1, len(keys)), dtype=np.float32)
        np.cumsum(self._row("")[pieces[0]], axis=0, out=skipping[2:])
        # row[j] is the least cost of the typed letters so far, for the first j symbols of the key.
        earlier, row = np.full_like(skipping, _NEVER), skipping.copy()
        earlier[0], row[0] = 0, _NEVER
        symbols = START + typed + FINISH
        for place in range(1, len(symbols)):
            one, two = self._row(symbols[place]), self._row(symbols[place - 1 : place + 1])
            for_one, for_two = one.take(pieces), two.take(pieces)
            best = row + one[-1]
            inner = best[2:]
            np.minimum(inner, row[1:-1] + for_one[0], out=inner)
            np.minimum(inner, row[:-2] + for_one[1], out=inner)
            np.minimum(inner, earlier[1:-1] + for_two[0], out=inner)
            np.minimum(inner, earlier[:-2] + for_two[1], out=inner)
            np.minimum(best[1], earlier[0] + two[self._codes[ord(START)]], out=best[1])
            # Any run of the key's letters may be left out: a running minimum finds the best.
            best -= skipping
            np.minimum.accumulate(best, axis=0, out=best)
            best += skipping
            earlier, row = row, best
        return row.min(axis=0), earlier.min(axis=0)

    def _costs_of_typing(self, typed: str) -> np.ndarray:
        """By the piece that was meant: single letters, then pairs, and last nothing at all."""
        size = len(self._alphabet)
        row = np.full(size * (size + 1) + 1, _NEVER, dtype=np.float32)
        if len(typed) <= 1 and typed != FINISH:
            row[0] = row[4:size] = _WRONG if typed else _MISSING
            row[-1] = _EXTRA
        for meant, cost in (*self._slips(typed), *self._errors.fitted_costs.get(typed, {}).items()):
            codes = [self._alphabet.find(symbol) for symbol in meant]
            if -1 not in codes:
                place = -1 if not codes else codes[0] if len(codes) == 1 else (codes[0] + 1) * size + codes[1]
                row[place] = min(float(row[place]), cost)
        return row

    def _slips(self, typed: str) -> list[tuple[str, float]]:
        neighbours = self._errors.neighbours
        if len(typed) == 1:
            return [
                (typed, 0),
                (typed * 2, _UNDOUBLED),
                *((letter, _NEIGHBOUR) for letter in neighbours(typed)),
                *((letter, _MIRRORED) for letter in _MIRRORS.get(typed, "")),
            ]
        if not typed.isalpha():
            return []
        if typed[0] == typed[1]:
            return [(typed[0], _DOUBLED)]
        extras = typed if typed[1] in neighbours(typed[0]) else ""
        return [(typed[::-1], _SWAPPED), *((letter, _EXTRA_NEIGHBOUR) for letter in extras)]
