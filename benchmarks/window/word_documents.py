"""Opening, typing in and saving a Word document of 300 pages, beside a bare QPlainTextEdit with its text."""

import os
import time
from collections.abc import Iterator
from functools import partial
from html import escape
from itertools import cycle
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPlainTextEdit

from benchmarks.harness import Inputs, Result, Row, Target, measure_all
from benchmarks.window import stage
from benchmarks.window.clock import timed, wait
from benchmarks.window.keystrokes import compare
from benchmarks.window.stage import BARE, MEGABYTE
from benchmarks.window.word_samples import long_document

_PAGES, _KEYS = 300, 400
_PLACES = {"end": 1, "middle": 0.5, "start": 0}


def rows(inputs: Inputs) -> Iterator[Row]:
    found, size = measure_all(_use, stage.source(inputs), inputs.typed(1000)), f"{_PAGES}-page .docx"
    yield Row("Opening", "window", size, found["open"], target=Target(2.0))
    for place in _PLACES:
        ours, theirs = found[place], found[f"bare {place}"]
        yield Row("Keystroke, p99", "window", f"{size}, {place}", ours, BARE, theirs, Target(excess=0.004))
    yield Row("Saving", "window", size, found["save"])


def _use(source: Path, typed: Path, pages: int = _PAGES) -> dict[str, Result]:
    words = cycle(map(escape, stage.prose(source, MEGABYTE).split()))
    path = long_document(Path(os.environ["FOREWORD_HOME"], "long.docx"), words, pages)
    window, keys = stage.editor(), stage.keys(typed, _KEYS)
    used = time.process_time()
    opening = timed(partial(window.files.open, path))
    note = f"{time.process_time() - used:.2f} s on the processor"
    results = {"open": Result(opening.value, stall=opening.stall, note=note)}
    size, bare = window.page.lines.size, stage.bare(window.page.lines.text())
    bare.resize(window.page.viewport().size())
    bare.move(window.frameGeometry().topRight())
    window.activateWindow()
    both: list[QPlainTextEdit] = [window.page, bare]
    for place, share in _PLACES.items():
        for page in both:
            cursor = page.textCursor()
            cursor.setPosition(int(size * share))
            page.setTextCursor(cursor)
        wait(0.5)
        results[place], theirs = compare(
            [[partial(QTest.keyClicks, page, key) for page in both] for key in keys]
        )
        results[f"bare {place}"] = Result(theirs.value, megabytes=0, note=theirs.note)
    results["save"] = timed(
        partial(window.files.saver.save, window.tabs.current), lambda: not window.tabs.current.unsaved
    )
    return results
