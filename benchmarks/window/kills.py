"""Kills the real editor at random moments while it types and saves, and checks what is left.

Each lane keeps one home folder and one file, so every start is also a recovery from the last kill.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path

import docx

from benchmarks.harness import Inputs, Result, Row, Target, measure
from benchmarks.window.word_samples import worksheet

ONLY_WHEN_NAMED = True
_KILLS, _LANES = 200, 4
PROMISE = 2.0
FILLER = "A line that was in the file before, café.\r\n" * 5000
_FILLER_PARAGRAPHS = 500


def script(length: int) -> str:
    """The first characters of what the victim types."""
    return "".join(islice((letter for number in count() for letter in f"w{number} "), length))


def victim(path: str) -> None:
    """Types in turn into the file and an untitled tab, and prints the time of each pair of keys."""
    from PySide6.QtCore import QTimer
    from PySide6.QtTest import QTest

    from editor.app import launch
    from editor.assist.suggestions.options import AUTOMATIC

    app, window = launch([path])
    sys.excepthook = lambda *_: os._exit(1)  # Such as a closed pipe, once the benchmark has been stopped.
    for setting in AUTOMATIC.values():
        window.settings[setting] = False
    file = window.tabs.current
    untitled = next((other for other in window.tabs.documents if not other.path), None) or window.tabs.new()
    if untitled.kind is not file.kind:
        untitled.become_word()
    keys = script(50_000)

    def press() -> None:
        lengths = []
        for document in (file, untitled):
            document.page.move_caret(document.page.lines.size)
            lengths.append(len(document.page.lines.all[-1]))
            QTest.keyClicks(document.page, keys[lengths[-1]])
        print(time.time(), *lengths, flush=True)
        if random.random() < 0.04:
            window.files.saver.save(file)

    timer = QTimer(app, interval=20)
    timer.timeout.connect(press)
    timer.start()
    app.exec()


def typed_into(path: Path) -> str:
    """What the file has gained. Raises if what it had before is not whole."""
    if path.suffix == ".txt":
        text = path.read_bytes().decode()
        is_whole, typed = text.startswith(FILLER), text.removeprefix(FILLER)
    else:
        document = docx.Document(str(path))
        *before, typed = (paragraph.text for paragraph in document.paragraphs)
        is_whole = before[-_FILLER_PARAGRAPHS:] == FILLER.splitlines()[:_FILLER_PARAGRAPHS]
        is_whole &= len(document.inline_shapes) == len(document.tables) == 1
    if not is_whole:
        raise RuntimeError("The file is damaged.")
    return typed


def make_file(path: Path) -> None:
    if path.suffix == ".txt":
        path.write_bytes(FILLER.encode())
        return
    document = docx.Document(str(worksheet(path)))
    for line in [*FILLER.splitlines()[:_FILLER_PARAGRAPHS], ""]:
        document.add_paragraph(line)
    document.save(str(path))


def lane(kills: int, seed: int, folder: Path, ending: str = ".txt") -> float:
    """The most seconds of typing that any kill lost. Raises if a file is damaged."""
    chance, path = random.Random(seed), folder / f"letter{ending}"
    make_file(path)
    environment = os.environ | {"FOREWORD_HOME": str(folder / "home"), "QT_QPA_PLATFORM": "offscreen"}
    command = [sys.executable, "-m", "benchmarks.window.kills", str(path)]
    worst, killed = 0.0, 0.0
    history: list[list[float]] = []
    for round_number in range(kills + 1):
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
            assert process.stdout
            first = process.stdout.readline()
            time.sleep(chance.uniform(0, 3) if round_number < kills else 0)
            process.kill()
            now = time.time()
            printed = [first, *process.stdout]
        if not first:
            raise RuntimeError("The editor did not start.")
        log = [list(map(float, line.split())) for line in printed if line.endswith("\n")]
        restored = log[0][1:]
        if history and any(back < had for back, had in zip(restored, history[0][1:], strict=True)):
            raise RuntimeError("Text that had been recovered once was lost.")
        lost = [at for at, *had in history if any(n >= back for n, back in zip(had, restored, strict=True))]
        worst = max(worst, killed - min(lost, default=killed))
        if (typed := typed_into(path)) != script(len(typed)):
            raise RuntimeError("The file is damaged.")
        history, killed = log, now
    return worst


def rows(inputs: Inputs) -> Iterator[Row]:
    for ending in (".txt", ".docx"):
        size = f"{_KILLS} kills, {ending}"
        yield Row("Typing lost to a kill", "window", size, measure(_kill, ending), target=Target(PROMISE))


def _kill(ending: str) -> Result:
    with tempfile.TemporaryDirectory() as root, ThreadPoolExecutor(_LANES) as pool:
        runs = [
            pool.submit(lane, _KILLS // _LANES, n, Path(tempfile.mkdtemp(dir=root)), ending)
            for n in range(_LANES)
        ]
        return Result(max(run.result() for run in runs), megabytes=0, note="at most; no file was damaged")


if __name__ == "__main__":
    victim(sys.argv[1])
