"""The `foreword` command. Its imports are in the order that shows the first chips soonest."""

from __future__ import annotations

import builtins
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from editor.window.application import Application
    from editor.window.main import MainWindow

# A keystroke enters Python dozens of times, and each time waits this long if a worker is running.
_SWITCH_SECONDS = 0.0001


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if list(arguments) == ["--learn"]:
        from editor.learning import from_files

        return from_files.main()
    files, model = _parse(arguments)
    app = _application()
    from editor.window.single_instance import SingleInstance

    instance = SingleInstance(app)
    if instance.hand_over(files, model):
        return 0
    window = _open_window(app, files, model)
    instance.listen(window.take_over)
    status = app.exec()
    instance.stop_listening()
    window.engine.close()
    window.settings.sync()
    instance.release()
    return status


def launch(arguments: Sequence[str]) -> tuple[QApplication, MainWindow]:
    """A window of its own, with everything short of running the event loop."""
    files, model = _parse(arguments)
    app = _application()
    return app, _open_window(app, files, model)


def _application() -> Application:
    _prepare_python()
    from editor.window.application import Application

    return Application()


def _open_window(app: Application, files: list[Path], model: str) -> MainWindow:
    from editor.settings.store import Settings
    from editor.suggestions.engine import Engine
    from editor.suggestions.options import MODEL
    from predictor.paths import home

    with suppress(OSError):  # The editor still opens, and says so when a recovery copy fails.
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
    settings, engine = Settings(), Engine(app)
    engine.load(model or settings[MODEL])
    engine.changed.connect(_settle_down)

    # The model is being read meanwhile.
    from editor.appearance.styling import Styling
    from editor.window.lifecycle import Lifecycle
    from editor.window.main import MainWindow

    Styling(settings, app)
    window = MainWindow(settings, engine)
    Lifecycle(app, window)
    window.start(files)
    return window


def _parse(arguments: Sequence[str]) -> tuple[list[Path], str]:
    if not arguments:
        return [], ""
    import argparse

    parser = argparse.ArgumentParser(prog="foreword", description="An editor that predicts the next word.")
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="text files to open or create")
    parser.add_argument("--model", default="", metavar="NAME_OR_DIR", help="the default model for this run")
    options = parser.parse_args(arguments)
    return options.files, options.model


def _prepare_python() -> None:
    # Nothing here multiplies matrices, and NumPy's idle threads would spin while the window opens.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()
    import PySide6.QtCore  # noqa: F401

    # For `from __feature__ import`, which is not used here, PySide reads the source of each later import.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def _settle_down() -> None:
    """What start-up made lives to the end, so the collector need never pause a keystroke to scan it."""
    if not gc.isenabled():
        gc.freeze()
        gc.enable()
        sys.setswitchinterval(_SWITCH_SECONDS)
