"""The editor, saying on standard output what it shows. This is the one part of the tests that is frozen in.

`foreword --watch [FILE...]` prints a JSON line at each change, and takes its input as it always does.
With `--anywhere`, the lines tell of the bar instead, and hold none of the other program's text.
`foreword --parts` loads everything that is otherwise loaded late, and prints what Qt found.
"""

import json
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget

from editor.app import launch
from editor.window.main import MainWindow
from editor.window.resident import Resident
from installers.freezing.systems import is_for_this_system

if TYPE_CHECKING:
    from editor.anywhere.controller import Controller


def main(arguments: Sequence[str] | None = None) -> int:
    mode, *rest = arguments or sys.argv[1:]
    if mode == "--parts":
        print(json.dumps(_parts()), flush=True)
        return 0
    app, window = launch(rest)
    resident = app.findChild(Resident)
    controller = resident.tray.controller if resident and resident.tray else None
    if controller:
        window.hide()
    last = None

    def report() -> None:
        nonlocal last
        if (state := _bar_state(controller) if controller else _state(window)) != last:
            last = state
            window.repaint()
            print(json.dumps(state), flush=True)

    timer = QTimer(window, interval=50)
    timer.timeout.connect(report)
    timer.start()
    window.suggestions.offered.connect(report)
    status = app.exec()
    window.workers.close()
    return status


def _state(window: MainWindow) -> dict[str, Any]:
    return {
        "active": window.isActiveWindow(),
        "best": window.suggestions.best,
        "centres": [_centre(chip) for chip in window.chips.chips],
        "chips": window.chips.words(),
        "middle": _centre(window.page),
        "model": window.status.model.text(),
        "notices": window.notices.texts(),
        "text": window.page.lines.text(),
        "unsaved": window.isWindowModified(),
        "waiting": window.suggestions.waiting,
    }


def _bar_state(controller: Controller) -> dict[str, Any]:
    field, chips = controller.follower.target.field, controller.assistant.chips
    return {
        "centres": [_centre(chip) for chip in chips.chips],
        "chips": chips.words() if chips.isVisible() else [],
        "program": field.program.lower(),
        "read": len(field.before),
        "ready": controller.host.loader.predictor is not None,
        "status": controller.status(),
        "waiting": bool(controller.follower.worker.pending or controller.assistant.suggestions.waiting),
    }


def _centre(widget: QWidget) -> tuple[int, int]:
    """Where to put the pointer: in pixels, except on macOS."""
    scale = 1 if sys.platform == "darwin" else widget.devicePixelRatio()
    centre = widget.mapToGlobal(widget.rect().center()) * scale
    return centre.x(), centre.y()


def _parts() -> dict[str, list[str]]:
    from PySide6.QtGui import QImageReader
    from PySide6.QtTextToSpeech import QTextToSpeech

    app = QApplication([])
    modules = [
        _loaded(module.name)
        for package in ("editor", "lmbuild", "predictor")
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
        if not module.name.endswith("__main__") and is_for_this_system(module.name)
    ]
    parts = {
        "images": [bytes(name.data()).decode() for name in QImageReader.supportedImageFormats()],
        "modules": modules,
        "scorers": [name for name in sys.modules if name.startswith("rapidfuzz.distance.metrics")],
        "voices": QTextToSpeech.availableEngines(),
    }
    app.shutdown()
    return parts


def _loaded(name: str) -> str:
    try:
        import_module(name)
    except ModuleNotFoundError as error:
        if error.name != "onnxruntime":  # Intel Macs lack it. Elsewhere the neural model has its own test.
            raise
    return name


if __name__ == "__main__":
    sys.exit(main())
