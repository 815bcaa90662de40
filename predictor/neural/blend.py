"""Combines the neural model with the other sources. `tuning/fit_blend.py` fits the weights."""

from typing import NamedTuple, TypeVar

import numpy as np

_Probability = TypeVar("_Probability", float, np.ndarray)


class Blend(NamedTuple):
    """The product rewards words on which both agree; the sum keeps those that only one knows."""

    neural_power: float
    others_power: float
    others_share: float
    floor: float

    def __call__(self, neural: _Probability, others: _Probability) -> _Probability:
        product: _Probability = neural**self.neural_power * (others + self.floor) ** self.others_power
        return product + self.others_share * others


BLEND = Blend(neural_power=0.8, others_power=0.2, others_share=0.1, floor=1e-6)
