"""Proofreading through the library and the server, beside Aspell's check with suggestions."""

import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from benchmarks.harness import Inputs, Missing, Result, Row, Target, measure
from benchmarks.harness.servers import SERVE, one_request
from predictor.neural.catalog import is_prepared

_PAGE = 500


def rows(inputs: Inputs) -> Iterator[Row]:
    for words in (_PAGE, 10 * _PAGE):
        text, size, target = inputs.text(words), f"{words:,} words", Target(words / _PAGE)
        aspell = one_request(inputs.peer("aspell"), "check", text)
        yield Row("Proofreading", "library", size, measure(_proofread, text, False), "Aspell", aspell, target)
        yield Row(
            "Proofreading", "--serve", size, one_request(SERVE, "check", text), "Aspell", aspell, target
        )
        neural = measure(_proofread, text, is_prepared() or Missing("run foreword-predict --prepare"))
        yield Row("Proofreading, neural", "library", size, neural, target=Target(10 * words / _PAGE))


def _proofread(path: Path, neural: bool) -> Result:
    from predictor import Predictor

    predictor, text = Predictor(), path.read_text(encoding="utf-8")
    predictor = predictor.with_neural() if neural else predictor
    predictor.warm_up()
    times = [time.perf_counter()]
    times += (time.perf_counter() for _ in predictor.checker.steps(text))
    longest = max(later - earlier for earlier, later in pairwise(times))
    return Result(times[-1] - times[0], note=f"longest step {1000 * longest:.0f} ms")
