"""Takes the pictures in `docs/images` from the real window: `python -m benchmarks.screenshots`."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from benchmarks.window.clock import wait, wait_until
from benchmarks.window.stage import is_idle
from editor.app import launch
from editor.assist.access import options
from editor.assist.access.keyboard.key import KeyButton
from editor.assist.access.pointing.dwell import Dwell
from editor.assist.access.presets import PLAIN, apply_preset
from editor.assist.commands import Command
from editor.window.main import MainWindow
from editor.window.welcome.place import WELCOME

IMAGES = Path(__file__).parents[1] / "docs" / "images"
_LETTER = (
    "Dear Sam,\n"
    "Thank you for the lovely flowers. They are on the kitchen table, where I can see them all day. "
)


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else IMAGES
    with TemporaryDirectory() as home:
        os.environ.update(FOREWORD_HOME=home, FOREWORD_CACHE=home, QT_QPA_PLATFORM="offscreen")
        app, window = launch(["--model", "en"])
        app.setCursorFlashTime(0)
        window.activateWindow()
        _take_all(window, folder)
        window.stopping = True
        window.close()
        window.workers.close()
        window.settings.sync()


def _take_all(window: MainWindow, folder: Path) -> None:
    def take(name: str, height: int, widget: QWidget = window) -> None:
        window.resize(900, height)
        wait_until(lambda: bool(window.suggestions.best) and is_idle(window))
        wait(0.5)
        widget.grab().save(str(folder / f"{name}.png"))

    settings, access = window.settings, window.assistant.access
    wait_until(lambda: window.beside.panel is not None)
    take("welcome", 700)
    settings[WELCOME] = False
    window.page.insertPlainText(_LETTER)
    QTest.keyClicks(window.page, "I am looking f")
    take("editor", 440)

    apply_preset(settings, "easy_reading")
    start = _LETTER.index("lovely")
    window.host.target.mark_spoken((start, start + len("lovely")))
    take("access-reading", 520)
    window.host.target.mark_spoken(None)

    apply_preset(settings, PLAIN)
    apply_preset(settings, "pointer_only")
    dwell = access.running[Dwell]
    assert isinstance(dwell, Dwell)
    dwell.timer.stop()
    window.resize(900, 660)
    wait(0.5)
    key = next(key for key in window.findChildren(KeyButton) if key.key == "o" and key.isVisible())
    QCursor.setPos(key.mapToGlobal(key.rect().center()))
    for _ in range(8):
        dwell.advance(QCursor.pos(), 100)
    take("access-pointer", 660)

    apply_preset(settings, PLAIN)
    apply_preset(settings, "two_switches")
    window.resize(900, 720)
    wait(0.5)
    QTest.keyClick(window.windowHandle(), Qt.Key(settings[options.STEP_KEY]))
    take("access-scanning", 720)

    apply_preset(settings, PLAIN)
    access.asked.emit(Command.PHRASES)
    assert window.assistant.speech.phrases
    take("phrases", 720, window.assistant.speech.phrases)


if __name__ == "__main__":
    main()
