"""Finding the words to underline, beside `aspell list`."""

import shutil
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Inputs, Missing, Result, Row, Target, measure_all


def rows(inputs: Inputs) -> Iterator[Row]:
    for words in (2_000, 200_000):
        text, size = inputs.text(words), f"{words:,} words"
        ours = measure_all(_check, text)
        theirs = measure_all(_aspell, shutil.which("aspell") or Missing("install aspell"), text)
        yield Row("Underlining", "library", size, ours["time"], "Aspell", theirs["time"])
    yield Row("Words underlined", "library", size, ours["found"], "Aspell", theirs["found"], Target(ratio=1))


def _check(path: Path) -> dict[str, Result]:
    from predictor import Predictor

    checker, text = Predictor().checker, path.read_text(encoding="utf-8")
    began = time.perf_counter()
    found = checker.unknown_words(text)
    return {"time": Result(time.perf_counter() - began), "found": Result(len(found), "", megabytes=0)}


def _aspell(program: str, path: Path) -> dict[str, Result]:
    began = time.perf_counter()
    found = subprocess.check_output(
        [program, "list", "--lang=en", "--encoding=utf-8"], input=path.read_bytes()
    )
    seconds = time.perf_counter() - began
    return {"time": Result(seconds, megabytes=0), "found": Result(len(found.split()), "", megabytes=0)}
