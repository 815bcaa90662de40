"""64-bit hashes of sentences, which find duplicates and share out a split."""

import numpy as np

from lmbuild.arrays import Floats, Integers, Mask
from lmbuild.cleaning.splitting import Sentences
from lmbuild.estimation.token_order import token_hashes

_STEP = 0x9E3779B97F4A7C15
_SLICES = 8


class Fingerprints:
    """Equal for sentences that differ only in case and spacing."""

    def __init__(self, tokens: list[str]) -> None:
        self._hashes = token_hashes([token.lower() for token in tokens])

    def of(self, block: Sentences) -> Integers:
        numbers, lengths, starts = block.numbers, block.lengths, block.starts
        places = (np.arange(len(numbers)) - np.repeat(starts, lengths)).astype(np.uint64)
        return np.add.reduceat(_scrambled(self._hashes[numbers] + places * np.uint64(_STEP)), starts)


def first_of_each(fingerprints: Integers) -> Mask:
    """Goes a slice of the values at a time, since sorting takes several times their memory."""
    is_first = np.zeros(len(fingerprints), dtype=np.bool_)
    slice_of = fingerprints.astype(np.uint8) % _SLICES
    for number in range(_SLICES):
        places = np.flatnonzero(slice_of == number)
        is_first[places[np.unique(fingerprints[places], return_index=True)[1]]] = True
    return is_first


def assign_parts(fingerprints: Integers, shares: tuple[float, ...], seed: int) -> Integers:
    """The part of each sentence depends only on its words and the seed."""
    return np.searchsorted(np.cumsum(shares)[:-1] / sum(shares), draws(fingerprints, seed), side="right")


def draws(fingerprints: Integers, seed: int) -> Floats:
    """A number from 0 to 1 for each sentence, as if at random."""
    return _scrambled(fingerprints + np.uint64(seed * _STEP % 2**64)) / 2.0**64


def _scrambled(values: Integers) -> Integers:
    """The last step of SplitMix64."""
    for shift, multiplier in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        values = (values ^ values >> np.uint64(shift)) * np.uint64(multiplier)
    return values ^ values >> np.uint64(31)
