"""Ranks sensitive and obscene words down, by turning most of their uses into gaps."""

import numpy as np

from lmbuild.arrays import Floats, Integers
from lmbuild.recipe import BuildSettings
from predictor.safety.block_list import BlockList
from predictor.safety.rules import safety_lists
from predictor.text.tokens import is_word

# A rare word must stay in the vocabulary, so that it can be completed and is not underlined.
_FEWEST_USES = 8


def shares_to_keep(tokens: list[str], counts: Integers, settings: BuildSettings) -> Floats:
    """For each token, the share of its uses that stay."""
    blocks, is_sensitive = (
        BlockList.shipped(settings.language).blocks,
        safety_lists(settings.language).is_sensitive,
    )
    shares = np.ones(len(tokens), dtype=np.float32)
    for number in np.flatnonzero(counts > _FEWEST_USES).tolist():
        word = tokens[number]
        if is_word(word) and (blocks(word) or is_sensitive(word)):
            shares[number] = max(settings.sensitive / 100, _FEWEST_USES / counts[number])
    return shares
