"""Times the start of the editor, until it shows chips, beside a bare PySide6 text window."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

import psutil

BARE = """
from PySide6.QtWidgets import QApplication, QPlainTextEdit
app = QApplication([]); page = QPlainTextEdit(); page.resize(980, 720); page.show()
app.processEvents(); page.repaint(); print(flush=True); app.exec()
"""
EDITOR = """
from editor.app import launch
app, window = launch([])
def report():
    if window.suggestions.best:
        window.repaint(); print(flush=True)
window.suggestions.offered.connect(report); app.exec()
"""


def start(program: str) -> tuple[float, float]:
    """Seconds until it is ready, and megabytes resident then."""
    with tempfile.TemporaryDirectory() as home:
        began = time.perf_counter()
        command, environment = [sys.executable, "-c", program], os.environ | {"FOREWORD_HOME": home}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
            assert process.stdout
            process.stdout.readline()
            result = time.perf_counter() - began, psutil.Process(process.pid).memory_info().rss / 1e6
            process.kill()
    return result


def main() -> None:
    rounds = [(*start(BARE), *start(EDITOR)) for _ in range(9)]
    bare, bare_memory, editor, memory = map(statistics.median, zip(*rounds, strict=True))
    print(
        f"bare {bare:.3f} s, {bare_memory:.0f} MB; "
        f"editor {editor:.3f} s, {memory:.0f} MB: {editor / bare:.2f}x"
    )


if __name__ == "__main__":
    main()
