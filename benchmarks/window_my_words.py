"""Times the My Words window with many entries, and typing while files are being learnt."""

import argparse
import json
import os
import random
import string
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt

from benchmarks.window_neural import Stopwatch, report, wait
from editor.app import launch
from editor.window.main import MainWindow


def time_action(window: MainWindow, name: str, action: Callable[[], object]) -> None:
    began = before = time.perf_counter()
    longest = 0.0
    action()
    while True:
        wait(0.001)
        longest, before = max(longest, time.perf_counter() - before), time.perf_counter()
        if not window.learning.personal.worker.busy:
            break
    print(f"{name:12} done in {1000 * (before - began):5.0f} ms; the longest stall {1000 * longest:4.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="a long text to learn; its start is also typed")
    parser.add_argument("--words", type=int, default=100_000)
    options = parser.parse_args()
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FOREWORD_HOME"] = folder
        _, window = launch([])
        while not (predictor := window.engine.predictor):
            wait(0.05)
        wait(2)
        keys = " ".join(options.text.read_text(encoding="ascii", errors="ignore")[:200].split())[:40]
        stopwatch = Stopwatch(window)
        report("at rest", stopwatch, keys)
        request = json.dumps({"files": [str(options.text.absolute())], "model": "en", "topic": "Text"})
        window.learning.job.start("Learning", "foreword", "--learn", given=request.encode())
        report("during", stopwatch, keys)
        window.learning.job.stop()

        predictor.my_words.add(
            *("".join(chance.choices(string.ascii_lowercase, k=8)) for _ in range(options.words))
        )
        time_action(window, "open", window.learning.show_my_words)
        assert window.learning.dialog
        tab = window.learning.dialog.words
        header, descending = tab.table.horizontalHeader(), Qt.SortOrder.DescendingOrder
        time_action(window, "search", lambda: tab.search.setText("a"))
        time_action(window, "clear", tab.search.clear)
        time_action(window, "sort", lambda: header.setSortIndicator(1, descending))
        time_action(window, "scroll", tab.table.scrollToBottom)
        time_action(window, "select all", tab.table.selectAll)
        word = tab.table.entries[0].word
        time_action(window, "forget one", lambda: tab.change(lambda mine: mine.forget(word), ""))
        window.tabs.remove(window.tabs.current)
        window.close()
        window.engine.close()


if __name__ == "__main__":
    main()
