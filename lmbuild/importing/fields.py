"""Cuts lines of n-grams into their numbers and words. Any thread can do this."""

from contextlib import suppress
from math import isnan
from typing import NamedTuple

import numpy as np

from lmbuild.arrays import WINDOW, Floats
from lmbuild.errors import BuildError
from lmbuild.estimation.numbering import Block, find_tokens
from predictor.model.limits import LARGEST_BACKOFF

IMPOSSIBLE = -99
"""What ARPA files write for the logarithm of zero."""
# What each character of `-1.2345…` is worth.
_PLACE_VALUES = np.array([0, -1, 0, *-(0.1 ** np.arange(1, WINDOW - 2))])


class Fields(NamedTuple):
    """The columns of some ARPA lines of one order."""

    order: int
    words: Block
    log_probability: Floats
    log_backoff: Floats


def split_fields(name: str, order: int, lines: bytes) -> Fields:
    fields = find_tokens(lines + b"\n")
    line_ends = np.flatnonzero(np.frombuffer(fields.text, dtype=np.uint8) == ord("\n"))
    widths = np.diff(np.searchsorted(fields.starts, line_ends), prepend=0)
    for wrong in np.flatnonzero((widths > 0) & (widths != order + 1) & (widths != order + 2))[:1]:
        shown = lines.split(b"\n")[wrong].decode()[:80]
        raise BuildError(f"In {name}, this line is not a {order}-gram: {shown!r}.")
    widths = widths[widths > 0]
    starts, has_backoff = np.cumsum(widths) - widths, widths == order + 2
    backoff = np.zeros(len(starts), dtype=np.float32)
    try:
        backoff[has_backoff] = _numbers(fields.only(starts[has_backoff] + order + 1), LARGEST_BACKOFF)
        # Some toolkits round a probability to just over 1, which KenLM refuses.
        probability = _numbers(fields.only(starts), 0)
    except ValueError as error:
        raise BuildError(f"Among the {order}-grams of {name}, {error} is not a number.") from error
    return Fields(
        order, fields.only((starts[:, None] + np.arange(1, order + 1)).ravel()), probability, backoff
    )


def _numbers(fields: Block, highest: float) -> Floats:
    """Nearly all are 0 or look like `-1.2345`, and are read together. Python reads the rest."""
    characters, lengths = fields.keys.view(np.uint8), fields.ends - fields.starts
    digits = (characters - np.uint8(ord("0"))) * (characters > 0)
    digits[:, 0] = digits[:, 2] = 0
    strays = (digits > 9).view(np.uint64)
    is_usual = (characters[:, 0] == ord("-")) & (characters[:, 2] == ord(".")) & (lengths <= WINDOW)
    is_usual &= (strays[:, 0] | strays[:, 1]) == 0
    values = digits @ _PLACE_VALUES
    others = np.flatnonzero(~is_usual & (fields.keys[:, 0] != ord("0")))
    values[others] = list(map(_number, fields.only(others).tokens()))
    return values.clip(IMPOSSIBLE, highest).astype(np.float32)  # type: ignore[no-any-return]


def _number(token: bytes) -> float:
    with suppress(ValueError):
        if not isnan(value := float(token)):
            return value
    raise ValueError(repr(token.decode()[:80]))
