"""From a key to its painted letter and chips, beside a bare QPlainTextEdit given the same keys."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPlainTextEdit

from benchmarks.harness import Inputs, Result, Row, Target, measure_all
from benchmarks.window import stage
from benchmarks.window.clock import paint, wait
from benchmarks.window.stage import BARE, LARGE, MEGABYTE

_KEYS, _CHIPS = 400, 100
_PARAGRAPH = 40_000
# Each text's size, and the width of its lines.
_TEXTS = {
    "empty": (0, 1),
    "1 MB": (MEGABYTE, 600),
    "10 MB": (LARGE, 600),
    "paragraph": (_PARAGRAPH, 2 * _PARAGRAPH),
}
_PLACES = {"end": 1, "middle": 0.5, "start": 0}


def rows(inputs: Inputs) -> Iterator[Row]:
    for name in _TEXTS:
        found = measure_all(_type, stage.source(inputs), inputs.typed(1000), name)
        for place in _places(name):
            size = f"{name}, {place}" if name != "empty" else name
            yield Row(
                "Keystroke, p99",
                "window",
                size,
                found[place],
                BARE,
                found[f"bare {place}"],
                Target(excess=0.004),
            )
        if name in ("empty", "10 MB"):
            yield Row("Accepting, p99", "window", name, found["chip"], f"{BARE}, a key", found["bare chip"])


def compare(actions: Sequence[Sequence[Callable[[], object]]]) -> list[Result]:
    """The 99th percentile of each column of actions, with the painting that they cause."""
    times = np.array([[_time(action) for action in turn] for turn in actions])
    (median, _), (p99, worked) = np.percentile(times, [50, 99], axis=0).transpose(0, 2, 1)
    return [
        Result(
            p99[side],
            stall=times[:, side, 0].max(),
            note=f"median {1000 * median[side]:.1f} ms, p99 on the processor {1000 * worked[side]:.1f}",
        )
        for side in range(len(median))
    ]


def _time(action: Callable[[], object]) -> tuple[float, float]:
    began, used = time.perf_counter(), time.thread_time()
    action()
    paint()
    spent = time.perf_counter() - began, time.thread_time() - used
    wait(0.002)
    return spent


def _places(name: str) -> list[str]:
    return list(_PLACES)[: 1 if name == "empty" else None]


def _type(source: Path, typed: Path, name: str) -> dict[str, Result]:
    text, keys = stage.prose(source, *_TEXTS[name]), stage.keys(typed, _KEYS)
    window = stage.editor()
    window.files.open(stage.file_of(text))
    bare = stage.bare(text)
    bare.resize(window.page.viewport().size())
    bare.move(window.frameGeometry().topRight())
    window.activateWindow()
    pages: list[QPlainTextEdit] = [window.page, bare]
    results = {}
    for place in _places(name):
        for page in pages:
            cursor = page.textCursor()
            cursor.setPosition(int(len(text) * _PLACES[place]))
            page.setTextCursor(cursor)
        wait(0.5)
        results[place], results[f"bare {place}"] = compare(
            [[partial(QTest.keyClicks, page, key) for page in pages] for key in keys]
        )
    takes = [partial(stage.press, window.page, f"Ctrl+{1 + turn % 3}") for turn in range(_CHIPS)]
    results["chip"], results["bare chip"] = compare(
        [[take, partial(QTest.keyClicks, bare, key)] for take, key in zip(takes, keys, strict=False)]
    )
    # The two share a process, so its memory says nothing of the bare one.
    return {
        name: Result(one.value, megabytes=0, note=one.note) if "bare" in name else one
        for name, one in results.items()
    }
