"""Which neural model suits this computer and this writer."""

import time
from functools import cache
from typing import NamedTuple

import numpy as np

from editor.assist.suggestions.pace import wait_for_chips
from predictor.neural.catalog import DEFAULT_NEURAL, MODELS

# A step reads every weight once, so a model is about as quick as the computer's memory.
_BYTES_A_KEY = 300e6
"""What the smallest model's usual request takes as long as reading."""
# Larger than the processor's caches. The best try counts, since other programs may disturb the rest.
_PROBE_BYTES, _PROBES = 64_000_000, 12
_SLOW_KEY = 1.5
"""The first key of a word takes so many times the usual, and should still be in time."""
_EDITOR_MB, _SHARE_OF_MEMORY = 300, 0.4


class Machine(NamedTuple):
    memory_mb: float
    bytes_a_second: float
    """How fast one core reads from memory."""


@cache
def this_machine() -> Machine:
    """The first call takes a moment, so make it on a worker."""
    import psutil  # Most runs never ask.

    block, times = np.ones(_PROBE_BYTES // 8, np.int64), []
    for _ in range(_PROBES):
        began = time.perf_counter()
        block.sum()
        times.append(time.perf_counter() - began)
    return Machine(psutil.virtual_memory().total / 1e6, _PROBE_BYTES / min(times))


def seconds_to_answer(model: str, machine: Machine) -> float:
    return MODELS[model].step_cost * _BYTES_A_KEY / machine.bytes_a_second


def fits_memory(model: str, machine: Machine) -> bool:
    """Whether it leaves enough for the writer's other programs."""
    return _EDITOR_MB + MODELS[model].memory_mb <= _SHARE_OF_MEMORY * machine.memory_mb


def keeps_up(model: str, machine: Machine, seconds_a_key: float) -> bool:
    return _SLOW_KEY * seconds_to_answer(model, machine) <= wait_for_chips(seconds_a_key)


def recommended(machine: Machine, seconds_a_key: float) -> str:
    """The model that saves the most, of those that fit and keep up. Failing that, the smallest."""
    suited = (
        each for each in MODELS if fits_memory(each, machine) and keeps_up(each, machine, seconds_a_key)
    )
    return max(suited, key=lambda model: MODELS[model].savings, default=DEFAULT_NEURAL)
