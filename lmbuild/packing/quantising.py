"""Rounds values to evenly spaced levels, which gives the error a known bound."""

from dataclasses import dataclass

import numpy as np

from lmbuild.arrays import Floats, Integers


@dataclass
class Quantised:
    levels: Floats
    codes: Integers
    error: float
    """No value is further than this from its level."""


def quantise(values: Floats, levels: int) -> Quantised:
    lowest, highest = (float(values.min()), float(values.max())) if len(values) else (0.0, 0.0)
    step = (highest - lowest) / (levels - 1)
    codes = np.rint((values - lowest) / (step or 1)).astype(np.uint16)
    return Quantised(np.linspace(lowest, highest, levels, dtype=np.float32), codes, step / 2)
