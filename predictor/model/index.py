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
from itertools import count, takewhile

import numpy as np

from predictor.malformed import require
from predictor.model.limits import LONGEST_TOKEN
from predictor.text.words import fold

HASH_MULTIPLIER = 0x9E3779B1
_IDS_AT_ONCE = 1 << 20


def token_hash(token: str) -> int:
    return zlib.crc32(token.encode())


def id_width(vocabulary_size: int) -> int:
    return max(1, -(-vocabulary_size.bit_length() // 8))


def check_index(sections: dict[str, np.ndarray]) -> None:
    """Raises `ValueError` or `LookupError` unless every id has a word, and every number is usable."""
    words, keys = (str(sections[name].data, "utf-8").split() for name in ("words", "keys"))
    require(all(word.isprintable() and fold(word) == key for word, key in zip(words, keys, strict=True)))
    require(keys == sorted(keys) and max(map(len, words), default=0) <= LONGEST_TOKEN)
    require(all(np.isfinite(values).all() for values in sections.values() if values.dtype.kind == "f"))
    for name, length in (("frequency", len(words)), ("unigram", len(words)), ("unknown_frequency", 1)):
        values = sections[name]
        require(values.dtype == np.float32 and len(values) == length)
        require(name == "unigram" or ((values >= 0) & (values <= 1)).all())
    for length in takewhile(lambda length: f"starts{length}" in sections, count(1)):
        hashes, starts = sections[f"hashes{length}"], sections[f"starts{length}"]
        require(hashes.dtype == starts.dtype == np.uint32 and len(starts) == len(hashes) + 1)
        ids, mask = _ids(sections[f"successors{length}"], len(words))
        # A context lists at least one word.
        require(starts[-1] == len(ids) and (starts[1:] > starts[:-1]).all())
        for start in range(0, len(ids), _IDS_AT_ONCE):
            require((ids[start : start + _IDS_AT_ONCE] & mask).max() < len(words))


def _ids(packed: np.ndarray, vocabulary_size: int) -> tuple[np.ndarray, np.uint32]:
    """Reads four bytes at every id; the mask then drops those of the next id."""
    width = id_width(vocabulary_size)
    overlapping = np.ndarray((packed.nbytes - 4) // width, "<u4", packed, strides=(width,))
    return overlapping, np.uint32((1 << 8 * width) - 1)


class SuccessorIndex:
    def __init__(self, sections: dict[str, np.ndarray], order: int, vocabulary_size: int) -> None:
        self._levels = []
        for length in range(1, order):
            overlapping, self._mask = _ids(sections[f"successors{length}"], vocabulary_size)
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
