"""A keystroke with each access preset, beside the plain editor."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtTest import QTest

from benchmarks.harness import Inputs, Result, Row, measure_all
from benchmarks.window import stage
from benchmarks.window.clock import wait
from benchmarks.window.keystrokes import compare
from editor.assist.access.presets import PLAIN, PRESET_NAMES, PRESETS, apply_preset

ONLY_WHEN_NAMED = True


def rows(inputs: Inputs) -> Iterator[Row]:
    found = measure_all(_type, inputs.typed(1000))
    for name in PRESETS:
        if name != PLAIN:
            yield Row(
                "Keystroke, p99", "window", PRESET_NAMES[name], found[name], PRESET_NAMES[PLAIN], found[PLAIN]
            )


def _type(typed: Path) -> dict[str, Result]:
    window, results = stage.editor(), {}
    for name in PRESETS:
        apply_preset(window.settings, PLAIN)
        apply_preset(window.settings, name)
        window.page.clear()
        wait(4 if name == "hear_it" else 0.3)  # Voices are slow to start.
        (results[name],) = compare(
            [[partial(QTest.keyClicks, window.page, key)] for key in stage.keys(typed, 200)]
        )
    return results
