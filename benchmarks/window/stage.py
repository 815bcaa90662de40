"""The editor, the bare Qt widget that it is compared with, and the texts for both."""

import os
import sys
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFont, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from benchmarks.harness import Inputs, Missing
from benchmarks.window.clock import wait, wait_until

if TYPE_CHECKING:
    from editor.window.main import MainWindow

BARE = "Bare QPlainTextEdit"
SMALL, MEGABYTE, LARGE = 10_000, 1_000_000, 10_000_000
SIZE_NAMES = {SMALL: "10 kB", MEGABYTE: "1 MB", LARGE: "10 MB"}

if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


def source(inputs: Inputs) -> Path | Missing:
    return inputs.text(200_000)


def prose(path: Path, size: int, width: int = 72) -> str:
    """So many characters, in lines of that width. Short lines are the harder case for Qt."""
    words = " ".join(path.read_text(encoding="utf-8")[: min(size, MEGABYTE) + 1000].split())
    text = "\n".join(textwrap.wrap(words, width, break_on_hyphens=False)) + "\n"
    return (text * (size // len(text) + 1))[:size]


def keys(path: Path, count: int) -> str:
    """Text that needs no more than a US keyboard."""
    return " ".join(path.read_text(encoding="ascii", errors="ignore").split())[:count]


def file_of(text: str, name: str = "text.txt") -> Path:
    path = Path(os.environ["FOREWORD_HOME"], name)
    path.write_text(text, encoding="utf-8", newline="")
    return path


def editor() -> MainWindow:
    """Started as the `foreword` command starts it, and at rest."""
    from editor.start import import_app

    window: MainWindow = import_app().launch([])[1]
    window.activateWindow()
    wait_until(lambda: bool(window.suggestions.best) and is_idle(window))
    wait(0.3)
    return window


def is_idle(window: MainWindow) -> bool:
    from editor.background.worker import Worker

    busy = any(worker.pending for worker in window.workers.findChildren(Worker))
    busy = busy or window.suggestions.waiting or window.loader.neural_worker.is_reading_ahead
    return not busy and not any(
        map(QTimer.isActive, window.assistant.spelling.underlines.findChildren(QTimer))
    )


def bare(text: str = "") -> QPlainTextEdit:
    """With the editor's font and column."""
    if not QApplication.instance():
        QApplication([])
    page = QPlainTextEdit(text)
    page.setFont(QFont(QApplication.font().family(), 14))
    page.resize(700, 520)
    page.show()
    wait(0.2)
    return page


def press(page: QPlainTextEdit, key: QKeySequence.StandardKey | str) -> None:
    QTest.keySequence(page, QKeySequence(key))
