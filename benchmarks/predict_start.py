"""Starting `foreword-predict`, its server and the library, up to the first suggestions."""

import sys
from collections.abc import Iterator
from functools import partial

from benchmarks.harness import Inputs, Missing, Row, in_turns, time_command
from benchmarks.harness.servers import PREDICT, SERVE, first_reply

_LIBRARY = "from predictor import Predictor; print(Predictor().suggest('See you '), flush=True)"
# Windows allows no longer command line.
_LONGEST_ARGUMENT = 30_000


def rows(inputs: Inputs) -> Iterator[Row]:
    text = inputs.text(10_000)
    long = text if isinstance(text, Missing) else text.read_text(encoding="utf-8")[:_LONGEST_ARGUMENT]
    until_output = partial(time_command, until_line=True)
    starts = {
        ("foreword-predict", "2 words"): partial(until_output, *PREDICT, "See you "),
        ("foreword-predict", "30,000 characters"): partial(until_output, *PREDICT, "--", long),
        ("foreword-predict", "6 MB model"): partial(until_output, *PREDICT, "--model=de", "Vielen "),
        ("--serve", "empty"): partial(first_reply, SERVE),
        ("library", "2 words"): partial(until_output, sys.executable, "-c", _LIBRARY),
    }
    peer, *ours = in_turns(partial(first_reply, inputs.peer("presage")), *starts.values())
    for (interface, size), outcome in zip(starts, ours, strict=True):
        yield Row("Start-up", interface, size, outcome, "Presage", peer)
