"""Times key to painted letter and chips, and opening, beside a bare QPlainTextEdit.

The bare widget gets the same font and column. Both get the same real key events, in turn.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from editor.app import launch

Clock = Callable[[], float]


def timed(clock: Clock, action: Callable[[], object]) -> float:
    """Milliseconds for an action and the painting that it causes."""
    began = clock()
    action()
    QApplication.processEvents()
    QApplication.processEvents()
    return 1000 * (clock() - began)


def settle(seconds: float) -> None:
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        QApplication.processEvents()
        time.sleep(0.001)


def compare_typing(clock: Clock, name: str, pages: list[QPlainTextEdit], position: int, keys: str) -> None:
    for page in pages:
        cursor = page.textCursor()
        cursor.setPosition(position)
        page.setTextCursor(cursor)
    settle(0.3)
    times = []
    for key in keys:
        times.append([timed(clock, partial(QTest.keyClicks, page, key)) for page in pages])
        settle(0.002)
    (bare, ours), (bare_p99, ours_p99) = np.percentile(times, [50, 99], axis=0)
    print(
        f"{name:18} median {bare:5.2f} {ours:5.2f}   "
        f"p99 {bare_p99:5.2f} {ours_p99:5.2f}  {ours_p99 - bare_p99:+.2f}"
    )


def open_bare(page: QPlainTextEdit, path: Path) -> None:
    page.setPlainText(path.read_text(encoding="utf-8"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="UTF-8 prose, which is repeated to each size")
    parser.add_argument("--keys", type=int, default=400)
    parser.add_argument(
        "--cpu", action="store_true", help="count the UI thread's CPU time, on a busy machine"
    )
    options = parser.parse_args()
    clock = time.thread_time if options.cpu else time.perf_counter
    prose = options.text.read_text(encoding="utf-8")
    keys = " ".join(prose.encode("ascii", "ignore").decode().split())[-options.keys :]
    prose *= 10_000_000 // len(prose) + 1
    texts = {
        "empty": "",
        "1 MB": prose[:1_000_000],
        "10 MB": prose[:10_000_000],
        "paragraph": prose[:40_000].replace("\n", " "),
    }
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FOREWORD_HOME"] = folder
        _, window = launch([])
        while not window.suggestions.best:
            settle(0.05)
        print("Milliseconds: bare, then Foreword")
        for name, text in texts.items():
            path = Path(folder, name)
            path.write_text(text, encoding="utf-8")
            bare = QPlainTextEdit()
            bare.setFont(window.page.font())
            bare.resize(window.page.viewport().size())
            bare.move(window.frameGeometry().topRight())
            bare.show()
            settle(0.2)
            theirs = timed(clock, partial(open_bare, bare, path))
            ours = timed(clock, partial(window.files.open, path))
            if name == "10 MB":
                print(f"opening {name}: {theirs:.0f} {ours:.0f}: {ours / theirs:.2f}x")
            places = {"end": len(text), "middle": len(text) // 2, "start": 0} if text else {"": 0}
            for place, position in places.items():
                compare_typing(clock, f"{name} {place}", [bare, window.page], position, keys)
            bare.close()
            window.tabs.remove(window.tabs.current)
        window.close()


if __name__ == "__main__":
    main()
