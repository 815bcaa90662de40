"""The `foreword` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name

from editor.anywhere.options import ANYWHERE
from editor.anywhere.session import is_gnome_on_wayland
from editor.appearance.styling import Styling
from editor.assist.model_loader import ModelLoader
from editor.assist.suggestions.options import MODEL
from editor.background.job_process import serve
from editor.background.worker import Workers
from editor.settings.store import Settings
from editor.window.application import Application
from editor.window.lifecycle import Lifecycle
from editor.window.main import MainWindow
from editor.window.resident import Resident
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
    if list(arguments) == ["--input-method"]:
        return int(resolve_name("editor.anywhere.linux.input_method:main")())
    options = parse(arguments)
    app = make_application(options)
    instance = SingleInstance(app)
    if instance.hand_over(options.files, options.model, anywhere=options.anywhere):
        return 0
    resident = start(app, options)
    instance.anywhere_requested.connect(lambda: _turn_on_anywhere(resident))
    instance.listen(resident.show_editor)
    status = app.exec()
    instance.stop_listening()
    resident.workers.close()
    resident.settings.sync()
    instance.release()
    return status


def launch(arguments: Sequence[str]) -> tuple[Application, MainWindow]:
    """A window of its own, with everything short of running the event loop."""
    options = parse(arguments)
    app = make_application(options)
    resident = start(app, options)
    return app, resident.window or resident.show_editor()


def make_application(options: argparse.Namespace) -> Application:
    """On Wayland, only an XWayland window can follow another program's caret."""
    needs_xwayland = (
        is_gnome_on_wayland() and "DISPLAY" in os.environ and (options.anywhere or Settings()[ANYWHERE])
    )
    return Application("xcb" if needs_xwayland else "")


def start(app: Application, options: argparse.Namespace) -> Resident:
    sys.setswitchinterval(_SWITCH_SECONDS)
    with suppress(OSError):  # The editor still opens, and says so when a recovery copy fails.
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
    settings, workers = Settings(), Workers(app)
    loader = ModelLoader(workers)
    loader.load(options.model or settings[MODEL])
    Styling(settings, app)
    resident = Resident(app, settings, loader, workers)
    Lifecycle(app, resident)
    if options.files or not options.anywhere:
        resident.show_editor(options.files)
    resident.follow_switch()
    if options.anywhere:
        _turn_on_anywhere(resident)
    return resident


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="foreword", description="An editor that predicts the next word.")
    option = parser.add_argument
    option("files", nargs="*", type=Path, metavar="FILE", help="text files to open or create")
    option("--model", default="", metavar="NAME_OR_DIR", help="the default model for this run")
    option("--anywhere", action="store_true", help="suggest in other programs, and open no editor window")
    return parser.parse_args(arguments)


def _turn_on_anywhere(resident: Resident) -> None:
    resident.settings[ANYWHERE] = True
    if resident.tray:
        resident.tray.greet()
