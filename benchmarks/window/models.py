"""Switching model and loading the neural one in the window, beside the library doing the same."""

import time
from collections.abc import Iterator
from functools import partial

from benchmarks.harness import Inputs, Missing, Result, Row, measure_all
from benchmarks.window import stage
from benchmarks.window.clock import timed
from predictor.neural.catalog import DEFAULT_NEURAL, is_prepared

# The English model is in use first, and then long enough ago to have been dropped.
_SWITCHES = ("de", "fr", "fi", "ru", "en")
_ROWS = {"de": "German", "en": "English"}


def neural_model() -> str | Missing:
    return DEFAULT_NEURAL if is_prepared() else Missing("run foreword-predict --prepare")


def rows(inputs: Inputs) -> Iterator[Row]:
    ours, theirs = measure_all(_switch), measure_all(_load)
    for code, name in _ROWS.items():
        yield Row("Switching model", "window", name, ours[code], "The library", theirs[code])
    ours, theirs = (measure_all(side, neural_model()) for side in (_turn_on, _load_neural))
    yield Row("Loading the neural model", "window", "135M", ours[""], "The library", theirs[""])


def _switch() -> dict[str, Result]:
    window = stage.editor()
    return {
        code: timed(partial(window.models.choose, code), lambda: not window.loader.loading)
        for code in _SWITCHES
    }


def _load() -> dict[str, Result]:
    from predictor import Predictor

    results = {}
    for code in _ROWS:
        began = time.perf_counter()
        Predictor(code).suggest("")
        results[code] = Result(time.perf_counter() - began)
    return results


def _turn_on(model: str) -> dict[str, Result]:
    window = stage.editor()
    result = timed(partial(window.assistant.neural.choose, model), partial(stage.is_idle, window))
    assert window.suggestions.scheduler.neural, window.notices.texts()
    return {"": result}


def _load_neural(model: str) -> dict[str, Result]:
    from predictor import Predictor

    predictor = Predictor()
    began = time.perf_counter()
    predictor.with_neural(model).suggest("")
    return {"": Result(time.perf_counter() - began)}
