"""Numbers the tokens of a text in order of first appearance."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

import numpy as np

from lmbuild.arrays import WINDOW, Integers, windows

_SLOT_BITS = 19
_MULTIPLIERS = (np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F))
_FIRST_BYTES = (255 * np.tri(WINDOW + 1, WINDOW, -1, dtype=np.uint8)).view(np.uint64)
"""Row n masks the first n bytes of a window."""


class Block(NamedTuple):
    """Some bytes of text, and where its tokens are."""

    text: bytes
    starts: Integers
    ends: Integers
    keys: Integers
    slots: Integers

    def only(self, chosen: Integers) -> Block:
        arrays = (self.starts, self.ends, self.keys, self.slots)
        return Block(self.text, *(array.take(chosen, axis=0) for array in arrays))

    def tokens(self) -> list[bytes]:
        if (self.ends - self.starts).max(initial=0) <= WINDOW:
            return list(self.keys.view(f"S{WINDOW}").ravel().tolist())
        return [
            self.text[start:end] for start, end in zip(self.starts.tolist(), self.ends.tolist(), strict=True)
        ]


def find_tokens(text: bytes) -> Block:
    """The part that any thread can do. As in lmplz, ASCII white space and NUL part the tokens."""
    text = b" " + text + bytes(WINDOW)
    data = np.frombuffer(text, dtype=np.uint8)
    is_space = (data == 32) | (data == 0) | (data - np.uint8(9) <= 4)
    edges = np.flatnonzero(is_space[1:] != is_space[:-1]) + 1
    starts, ends = edges[::2], edges[1::2]
    keys = windows(data)[starts].view(np.uint64).reshape(-1, 2)
    keys &= _FIRST_BYTES.take(ends - starts, axis=0, mode="clip")
    mixed = keys[:, 0] * _MULTIPLIERS[0] + keys[:, 1] * _MULTIPLIERS[1]
    slots = (mixed >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
    return Block(text, starts, ends, keys, slots)


class Numbering:
    """A dictionary, behind a cache that NumPy can search for a whole block of text at once.

    The cache holds a short token's own bytes, padded with NULs, so a hit is never a mistake.
    """

    def __init__(self, first: Iterable[bytes]) -> None:
        self.numbers: dict[bytes, int] = defaultdict(count().__next__)
        for token in first:
            self.numbers[token]
        self._cache = np.zeros((1 << _SLOT_BITS, 4), dtype=np.uint64)
        """In each slot: two halves of a token, its number, and padding to half a cache line."""

    def number(self, block: Block) -> Integers:
        _, starts, ends, keys, slots = block
        cached = self._cache.take(slots, axis=0)
        numbers = cached[:, 2].astype(np.int32)
        missed = np.flatnonzero((cached[:, 0] != keys[:, 0]) | (cached[:, 1] != keys[:, 1]))
        numbers[missed] = np.fromiter(map(self.numbers.__getitem__, block.only(missed).tokens()), np.int32)
        # A token that fills its window may be the start of a longer one.
        short = missed[ends[missed] - starts[missed] < WINDOW]
        cached[short, :2], cached[short, 2] = keys[short], numbers[short]
        self._cache[slots[short]] = cached[short]
        return numbers
