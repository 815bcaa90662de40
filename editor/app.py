"""The `foreword` command."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name

from editor.appearance.styling import Styling
from editor.assist.model_loader import ModelLoader
from editor.assist.suggestions.options import MODEL
from editor.background.job_process import serve
from editor.background.worker import Workers
from editor.settings.store import Settings
from editor.window.application import Application
from editor.window.lifecycle import Lifecycle
from editor.window.main import MainWindow
from editor.window.single_instance import SingleInstance
from predictor.paths import home

_JOBS = {
    "--learn": "editor.assist.learning.from_files:learn_files",
    "--prepare": "editor.assist.neural.preparing:prepare_model",
}
"""What the editor starts itself again for. They are named, since the window needs none of their imports."""
# A keystroke enters Python dozens of times, and each time waits this long if a worker is running.
_SWITCH_SECONDS = 0.0001


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if len(arguments) == 1 and arguments[0] in _JOBS:
        return serve(resolve_name(_JOBS[arguments[0]]))
    files, model = _parse(arguments)
    app = Application()
    instance = SingleInstance(app)
    if instance.hand_over(files, model):
        return 0
    window = _open_window(app, files, model)
    instance.listen(window.take_over)
    status = app.exec()
    instance.stop_listening()
    window.workers.close()
    window.settings.sync()
    instance.release()
    return status


def launch(arguments: Sequence[str]) -> tuple[Application, MainWindow]:
    """A window of its own, with everything short of running the event loop."""
    files, model = _parse(arguments)
    app = Application()
    return app, _open_window(app, files, model)


def _open_window(app: Application, files: list[Path], model: str) -> MainWindow:
    sys.setswitchinterval(_SWITCH_SECONDS)
    with suppress(OSError):  # The editor still opens, and says so when a recovery copy fails.
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
    settings, workers = Settings(), Workers(app)
    loader = ModelLoader(workers)
    loader.load(model or settings[MODEL])
    Styling(settings, app)
    window = MainWindow(settings, loader, workers)
    Lifecycle(app, window)
    window.start(files)
    return window


def _parse(arguments: Sequence[str]) -> tuple[list[Path], str]:
    parser = argparse.ArgumentParser(prog="foreword", description="An editor that predicts the next word.")
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="text files to open or create")
    parser.add_argument("--model", default="", metavar="NAME_OR_DIR", help="the default model for this run")
    options = parser.parse_args(arguments)
    return options.files, options.model
