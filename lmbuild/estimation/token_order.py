"""KenLM numbers tokens by their hash. Using its numbers from the start saves sorting twice."""

import numpy as np

from lmbuild.arrays import Integers
from predictor.text.tokens import BEGIN, END, UNKNOWN

SPECIAL = (UNKNOWN, BEGIN, END)
_MULTIPLIER = np.uint64(0xC6A4A7935BD1E995)
_SHIFT = np.uint64(47)


def kenlm_order(tokens: list[str]) -> Integers:
    hashes = token_hashes(tokens)
    hashes[tokens.index(UNKNOWN)] = 0
    return np.argsort(hashes)


def token_hashes(tokens: list[str]) -> Integers:
    """MurmurHash64A with seed 0, computed for all the tokens of one length together."""
    encoded = np.array([token.encode() for token in tokens], dtype=object)
    lengths = np.fromiter(map(len, encoded), dtype=np.int64, count=len(tokens))
    hashes = np.zeros(len(tokens), dtype=np.uint64)
    for length in np.unique(lengths).tolist():
        rows = np.flatnonzero(lengths == length)
        whole_blocks = length // 8
        padded = encoded[rows].astype(f"S{8 * whole_blocks + 8}")
        blocks = padded.view("<u8").reshape(len(rows), -1)
        state = np.full(len(rows), length, dtype=np.uint64) * _MULTIPLIER
        for column in range(whole_blocks):
            block = blocks[:, column] * _MULTIPLIER
            state = (state ^ (block ^ block >> _SHIFT) * _MULTIPLIER) * _MULTIPLIER
        if length % 8:
            state = (state ^ blocks[:, -1]) * _MULTIPLIER
        state = (state ^ state >> _SHIFT) * _MULTIPLIER
        hashes[rows] = state ^ state >> _SHIFT
    return hashes
