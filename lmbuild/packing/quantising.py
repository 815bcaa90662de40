"""Rounds values to evenly spaced levels, which gives the error a known bound."""

import numpy as np

from lmbuild.arrays import Floats, Integers
from lmbuild.storage.columns import Rows
from lmbuild.storage.workspace import Workspace


def value_range(space: Workspace, values: Rows) -> tuple[float, float]:
    ends = [float(end) for part in space.parts(values) for end in (part.min(), part.max())]
    return min(ends, default=0), max(ends, default=0)


class Quantiser:
    def __init__(self, space: Workspace, values: Rows, levels: int) -> None:
        self._lowest, highest = value_range(space, values)
        self._step = (highest - self._lowest) / (levels - 1)
        self.levels = np.linspace(self._lowest, highest, levels, dtype=np.float32)
        self.error = self._step / 2
        """No value is further than this from its level."""

    def codes(self, values: Floats) -> Integers:
        return np.rint((values - self._lowest) / (self._step or 1)).astype(np.uint16)
