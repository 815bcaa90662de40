"""Keystrokes whose chips are late, at five keys a second with the neural model on."""

import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Inputs, Result, Row, Target, measure_all
from benchmarks.window import stage
from benchmarks.window.clock import wait, wait_until
from benchmarks.window.models import neural_model
from benchmarks.window.stopwatch import Stopwatch

ONLY_WHEN_NAMED = True
_KEYS, _KEY_SECONDS, _DEADLINE = 1000, 0.2, 0.05
_TARGETS = {
    "Chips later than 50 ms": Target(0.99, megabytes=600),
    "Chips without the neural model": Target(),
    "Chips, p99": Target(_DEADLINE),
    "Letter, p99": Target(),
    "Processor use when idle": Target(),
}


def rows(inputs: Inputs) -> Iterator[Row]:
    found = measure_all(_type, stage.source(inputs), inputs.typed(1000), neural_model(), _KEYS)
    for feature, target in _TARGETS.items():
        yield Row(feature, "window, neural", f"{_KEYS:,} keys", found[feature], target=target)


def _type(source: Path, typed: Path, model: str, count: int) -> dict[str, Result]:
    window = stage.editor()
    window.files.open(stage.file_of(stage.prose(source, 50_000, 600) + "\n"))
    window.page.move_caret(window.page.lines.size)
    window.assistant.neural.choose(model)
    wait_until(lambda: stage.is_idle(window))
    assert window.suggestions.scheduler.neural, window.notices.texts()
    stopwatch, stood_in = Stopwatch(window.page, window.suggestions), []
    window.suggestions.scheduler._deadline.timeout.connect(lambda: stood_in.append(True))
    wait(1)
    for key in stage.keys(typed, count):
        stopwatch.press(key, _KEY_SECONDS)
    late = sum(moment.elapsed > _DEADLINE for moment in stopwatch.chips)
    letter, chips = stopwatch.results()
    wait_until(lambda: stage.is_idle(window))
    used = time.process_time()
    wait(5)
    idle = Result(100 * (time.process_time() - used) / 5, "%", note="the caret blinks")
    results = [Result(100 * late / count, "%"), Result(100 * len(stood_in) / count, "%"), chips, letter, idle]
    return dict(zip(_TARGETS, results, strict=True))
