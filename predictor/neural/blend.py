"""Combines the neural model with the other sources. `tuning/fit_blend.py` fits the weights."""

from typing import NamedTuple, TypeVar

import numpy as np

_Probability = TypeVar("_Probability", float, np.ndarray)


class Blend(NamedTuple):
    """The product rewards words on which both agree. The sum keeps those that only one knows, above
    all the writer's own, which the network has never seen."""

    neural_power: float
    others_power: float
    floor: float
    others_share: float
    personal_share: float

    def __call__(self, neural: _Probability, others: _Probability, personal: _Probability) -> _Probability:
        product = neural**self.neural_power * (others + self.floor) ** self.others_power
        blended: _Probability = product + self.others_share * others + self.personal_share * personal
        return blended


BLEND = Blend(neural_power=0.93, others_power=0.08, floor=6.5e-6, others_share=0.013, personal_share=0.67)
