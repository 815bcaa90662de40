"""Finding the words to underline, beside `aspell list`, and proofreading a page."""

import shutil
import subprocess
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from benchmarks.harness import Inputs, Missing, Result, Row, Target, measure_all
from predictor.neural.catalog import is_prepared


def rows(inputs: Inputs) -> Iterator[Row]:
    for words in (2_000, 200_000):
        text, size = inputs.text(words), f"{words:,} words"
        ours = measure_all(_check, text)
        theirs = measure_all(_aspell, shutil.which("aspell") or Missing("install aspell"), text)
        yield Row("Underlining", "library", size, ours["time"], "Aspell", theirs["time"])
    yield Row("Words underlined", "library", size, ours["found"], "Aspell", theirs["found"], Target(ratio=1))
    prepared = is_prepared() or Missing("run foreword-predict --prepare")
    for feature, neural, seconds in (("Proofreading", False, 1), ("Proofreading, neural", prepared, 10)):
        for words in (500, 5_000):
            ours = measure_all(_proofread, inputs.text(words), neural)
            target = Target(seconds * words / 500)
            yield Row(feature, "library", f"{words:,} words", ours["time"], target=target)


def _check(path: Path) -> dict[str, Result]:
    from predictor import Predictor

    checker, text = Predictor().checker, path.read_text(encoding="utf-8")
    began = time.perf_counter()
    found = checker.unknown_words(text)
    return {"time": Result(time.perf_counter() - began), "found": Result(len(found), "", megabytes=0)}


def _proofread(path: Path, neural: bool) -> dict[str, Result]:
    from predictor import Predictor

    predictor, text = Predictor(), path.read_text(encoding="utf-8")
    predictor = predictor.with_neural() if neural else predictor
    predictor.warm_up()
    times = [time.perf_counter()]
    times += (time.perf_counter() for _ in predictor.checker.steps(text))
    longest = max(later - earlier for earlier, later in pairwise(times))
    return {"time": Result(times[-1] - times[0], note=f"longest step {1000 * longest:.0f} ms")}


def _aspell(program: str, path: Path) -> dict[str, Result]:
    began = time.perf_counter()
    found = subprocess.check_output(
        [program, "list", "--lang=en", "--encoding=utf-8"], input=path.read_bytes()
    )
    seconds = time.perf_counter() - began
    return {"time": Result(seconds, megabytes=0), "found": Result(len(found.split()), "", megabytes=0)}
