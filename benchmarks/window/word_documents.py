"""Opening, typing in and saving a Word document of 300 pages, beside a bare QPlainTextEdit with its text."""

import os
import time
from collections.abc import Iterator
from functools import partial
from html import escape
from itertools import cycle
from pathlib import Path

from benchmarks.harness import Inputs, Result, Row, Target, measure_all
from benchmarks.window import stage
from benchmarks.window.clock import timed
from benchmarks.window.keystrokes import KEYS, PLACES, SideBySide, rows_for
from benchmarks.window.stage import MEGABYTE
from benchmarks.window.word_samples import long_document

_PAGES = 300


def rows(inputs: Inputs) -> Iterator[Row]:
    found, size = measure_all(_use, stage.source(inputs), inputs.typed(1000)), f"{_PAGES}-page .docx"
    yield Row("Opening", "window", size, found["open"], target=Target(2.0))
    for place in PLACES:
        yield from rows_for(f"{size}, {place}", place, found)
    yield Row("Saving", "window", size, found["save"])


def _use(source: Path, typed: Path, pages: int = _PAGES) -> dict[str, Result]:
    words = cycle(map(escape, stage.prose(source, MEGABYTE).split()))
    path = long_document(Path(os.environ["FOREWORD_HOME"], "long.docx"), words, pages)
    window, keys = stage.editor(), stage.keys(typed, KEYS)
    used = time.process_time()
    opening = timed(partial(window.files.open, path))
    note = f"{time.process_time() - used:.2f} s on the processor"
    results = {"open": Result(opening.value, stall=opening.stall, note=note)}
    results |= SideBySide(window).type_at(PLACES, keys)
    results["save"] = timed(
        partial(window.files.saver.save, window.tabs.current), lambda: not window.tabs.current.unsaved
    )
    return results
