"""Kills the real editor at random moments while it types and saves, and checks what is left.

Each lane keeps one home folder and one file, so every start is also a recovery from the last kill.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path

PROMISE = 2.0
FILLER = "A line that was in the file before, café.\r\n" * 5000


def script(length: int) -> str:
    """The first characters of what the victim types."""
    return "".join(islice((letter for number in count() for letter in f"w{number} "), length))


def victim(path: str) -> None:
    """Types in turn into the file and an untitled tab, and prints the time of each pair of keys."""
    from PySide6.QtCore import QTimer
    from PySide6.QtTest import QTest

    from editor.app import launch

    app, window = launch([path])
    sys.excepthook = lambda *_: os._exit(1)  # Such as a closed pipe, once the benchmark has been stopped.
    file = window.tabs.current
    untitled = next((other for other in window.tabs.documents if not other.path), None) or window.tabs.new()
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


def lane(kills: int, seed: int, folder: Path) -> float:
    """The most seconds of typing that any kill lost. Raises if a file is damaged."""
    chance, path = random.Random(seed), folder / "letter.txt"
    path.write_bytes(FILLER.encode())
    environment = os.environ | {"FOREWORD_HOME": str(folder / "home"), "QT_QPA_PLATFORM": "offscreen"}
    command = [sys.executable, "-m", "benchmarks.window_kills", "--victim", str(path)]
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
        saved = path.read_bytes().decode()
        if saved != FILLER + script(len(saved) - len(FILLER)):
            raise RuntimeError("The file is damaged.")
        history, killed = log, now
    return worst


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--lanes", type=int, default=4)
    parser.add_argument("--victim", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.victim:
        victim(options.victim)
        return 0
    each = options.kills // options.lanes
    with tempfile.TemporaryDirectory() as root, ThreadPoolExecutor(options.lanes) as pool:
        runs = [pool.submit(lane, each, n, Path(tempfile.mkdtemp(dir=root))) for n in range(options.lanes)]
        worst = max(run.result() for run in runs)
    print(f"{each * options.lanes} kills, no damaged file, at most {worst:.2f} s of typing lost")
    return int(worst > PROMISE)


if __name__ == "__main__":
    sys.exit(main())
