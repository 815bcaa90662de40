"""The successor index: the words that have followed each context, best first.

KenLM scores a word quickly but cannot list likely ones, so this nominates them. For contexts of
each length n, the index file has three sections:

- `hashesN`: a 32-bit hash of each context, sorted. Contexts that share a hash are all read, which
  only adds nominees.
- `startsN`: where each context's successors start.
- `successorsN`: vocabulary ids, each in as few bytes as the vocabulary allows.
"""

import zlib
from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

HASH_MULTIPLIER = 0x9E3779B1


def token_hash(token: str) -> int:
    return zlib.crc32(token.encode())


def id_width(vocabulary_size: int) -> int:
    return max(1, -(-vocabulary_size.bit_length() // 8))


def overlapping_ids(packed: np.ndarray, vocabulary_size: int) -> tuple[np.ndarray, np.uint32]:
    """Reads four bytes at every id; the mask then drops those of the next id."""
    width = id_width(vocabulary_size)
    overlapping = np.ndarray((packed.nbytes - 4) // width, "<u4", packed, strides=(width,))
    return overlapping, np.uint32((1 << 8 * width) - 1)


class SuccessorIndex:
    def __init__(self, sections: dict[str, np.ndarray], order: int, vocabulary_size: int) -> None:
        self._levels = []
        for length in range(1, order):
            overlapping, self._mask = overlapping_ids(sections[f"successors{length}"], vocabulary_size)
            self._levels.append(
                (sections[f"hashes{length}"].data, sections[f"starts{length}"].data, overlapping)
            )

    def successors(self, context: Sequence[str]) -> list[np.ndarray]:
        """A list for each ending of `context` that the model has seen. `ids` reads any part of one."""
        found = []
        key = 0
        for token, (hashes, starts, overlapping) in zip(reversed(context), self._levels, strict=False):
            key = (key * HASH_MULTIPLIER + token_hash(token)) & 0xFFFFFFFF
            row = bisect_left(hashes, key)
            while row < len(hashes) and hashes[row] == key:
                found.append(overlapping[starts[row] : starts[row + 1]])
                row += 1
        return found

    def ids(self, listed: np.ndarray) -> np.ndarray:
        ids: np.ndarray = listed & self._mask
        return ids
