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


def timed(action: Callable[[], object]) -> float:
    """Milliseconds for an action and the painting that it causes."""
    began = time.perf_counter()
    action()
    QApplication.processEvents()
    QApplication.processEvents()
    return 1000 * (time.perf_counter() - began)


def settle(seconds: float) -> None:
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        QApplication.processEvents()
        time.sleep(0.001)


def compare_typing(name: str, pages: list[QPlainTextEdit], position: int, keys: str) -> None:
    for page in pages:
        cursor = page.textCursor()
        cursor.setPosition(position)
        page.setTextCursor(cursor)
    settle(0.3)
    times = []
    for key in keys:
        times.append([timed(partial(QTest.keyClicks, page, key)) for page in pages])
        settle(0.002)
    (bare, ours), (bare_p99, ours_p99) = np.percentile(times, [50, 99], axis=0)
    print(
        f"{name:18} median {bare:5.2f} {ours:5.2f}   "
        f"p99 {bare_p99:5.2f} {ours_p99:5.2f}  {ours_p99 - bare_p99:+.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="UTF-8 prose, which is repeated to each size")
    parser.add_argument("--keys", type=int, default=400)
    options = parser.parse_args()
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
            theirs = timed(lambda bare=bare, path=path: bare.setPlainText(path.read_text("utf-8")))  # type: ignore[misc]
            ours = timed(partial(window.files.open, path))
            if name == "10 MB":
                print(f"opening {name}: {theirs:.0f} {ours:.0f}: {ours / theirs:.2f}x")
            places = {"end": len(text), "middle": len(text) // 2, "start": 0} if text else {"": 0}
            for place, position in places.items():
                compare_typing(f"{name} {place}", [bare, window.page], position, keys)
            bare.close()
            window.tabs.remove(window.tabs.current)
        window.close()


if __name__ == "__main__":
    main()
