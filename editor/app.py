"""The `foreword` command."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from editor.appearance.styling import Styling
from editor.background.waiting import when_free
from editor.settings.store import Settings
from editor.suggestions.engine import Engine
from editor.suggestions.options import MODEL
from editor.window.lifecycle import Lifecycle
from editor.window.main import MainWindow
from predictor.paths import RESOURCES, home

# A keystroke enters Python dozens of times, and each time waits this long if a worker is running.
_SWITCH_SECONDS = 0.0001


class _Application(QApplication):
    """macOS hands over files as events. An event filter would send every key and paint through Python."""

    file_given = Signal(object)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_given.emit(Path(event.file()))
            return True
        return super().event(event)


def launch(arguments: Sequence[str] | None = None) -> tuple[QApplication, MainWindow]:
    """Everything short of running the event loop."""
    parser = argparse.ArgumentParser(prog="foreword", description="An editor that predicts the next word.")
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="text files to open or create")
    parser.add_argument("--model", metavar="NAME_OR_DIR", help="the default model for this run")
    options = parser.parse_args(arguments)
    with suppress(OSError):  # The editor still opens, and says so when a recovery copy fails.
        home().mkdir(mode=0o700, parents=True, exist_ok=True)

    # Nothing here multiplies matrices, and NumPy's idle threads would spin while the window opens.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()
    app = _Application(sys.argv[:1])
    app.setApplicationName("Foreword")
    app.setApplicationDisplayName("Foreword")
    app.setDesktopFileName("foreword")
    settings, engine = Settings(), Engine(app)
    engine.load(options.model or settings[MODEL])
    engine.changed.connect(_settle_down, Qt.ConnectionType.SingleShotConnection)
    app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "foreword.svg")))
    Styling(settings, app)
    window = MainWindow(settings, engine)
    Lifecycle(app, window)
    app.file_given.connect(lambda path: when_free(window, lambda: window.files.open(path)))
    window.start(options.files)
    return app, window


def _settle_down() -> None:
    """What start-up made lives to the end, so the collector need never pause a keystroke to scan it."""
    gc.freeze()
    gc.enable()
    sys.setswitchinterval(_SWITCH_SECONDS)


def main(arguments: Sequence[str] | None = None) -> int:
    if list(sys.argv[1:] if arguments is None else arguments) == ["--learn"]:
        from editor.learning import from_files

        return from_files.main()
    app, window = launch(arguments)
    status = app.exec()
    window.engine.close()
    return status
