"""A keystroke with each access preset, beside the plain editor."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Inputs, Result, Row, measure_all
from benchmarks.window import stage
from benchmarks.window.clock import wait
from benchmarks.window.stopwatch import Stopwatch
from editor.assist.access.presets import PLAIN, PRESET_NAMES, PRESETS, apply_preset

ONLY_WHEN_NAMED = True
_KEY_SECONDS = 0.03


def rows(inputs: Inputs) -> Iterator[Row]:
    found = measure_all(_type, inputs.typed(1000))
    for name in PRESETS:
        if name != PLAIN:
            yield Row(
                "Letter, p99", "window", PRESET_NAMES[name], found[name], PRESET_NAMES[PLAIN], found[PLAIN]
            )


def _type(typed: Path) -> dict[str, Result]:
    window, results = stage.editor(), {}
    stopwatch = Stopwatch(window.page, window.suggestions)
    for name in PRESETS:
        apply_preset(window.settings, PLAIN)
        apply_preset(window.settings, name)
        window.page.clear()
        wait(4 if name == "hear_it" else 0.3)  # Voices are slow to start.
        for key in stage.keys(typed, 200):
            stopwatch.press(key, _KEY_SECONDS)
        results[name], _ = stopwatch.results()
    return results
