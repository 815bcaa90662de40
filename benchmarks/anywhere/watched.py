"""Foreword with `--anywhere`, in a process of its own that says what its bar shows."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSocketNotifier
from PySide6.QtWidgets import QWidget

from benchmarks.anywhere.desktop import PATIENCE_SECONDS, Desktop, until
from editor.anywhere.controller import Controller
from editor.app import make_application, parse, start


class Watched:
    """The asking end."""

    def __init__(self, desktop: Desktop, *arguments: str) -> None:
        self.log: Path = desktop.folder / "foreword.log"
        command = [sys.executable, "-m", __name__, "--anywhere", *arguments]
        with self.log.open("w") as log:
            self.process = desktop.start(*command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log)
        self.settled(PATIENCE_SECONDS, ready=True)  # By then it has turned accessibility on.

    def state(self) -> dict[str, Any]:
        assert self.process.stdin
        assert self.process.stdout
        print(file=self.process.stdin, flush=True)
        if not (line := self.process.stdout.readline()):
            raise RuntimeError(f"Foreword has stopped: {self.log.read_text()}")
        return dict(json.loads(line))

    def settled(self, seconds: float = 20, **expected: object) -> dict[str, Any]:
        """The state once it is as expected and nothing is under way, or else the last."""
        states = []

        def is_there() -> bool:
            states.append(self.state())
            state = states[-1]
            is_still = not state["busy"] and state["offered_for"] == state["before"]
            return is_still and all(state[name] == to for name, to in expected.items())

        if not until(is_there, seconds):
            until(lambda: is_there() or not states[-1]["busy"])
        return states[-1]


def _centre(widget: QWidget) -> tuple[int, int]:
    point = widget.mapToGlobal(widget.rect().center()) * widget.devicePixelRatio()
    return point.x(), point.y()


def _state(controller: Controller) -> dict[str, object]:
    field, bar, suggestions = (
        controller.follower.target.field,
        controller.bar,
        controller.assistant.suggestions,
    )
    return {
        "ready": controller.host.loader.predictor is not None,
        "busy": bool(controller.follower.worker.pending) or suggestions.waiting,
        "obstacle": field.obstacle and field.obstacle.name,
        "program": field.program,
        "before": field.before,
        "after": field.after,
        "caret": field.caret and field.caret.getRect(),
        "shown": bar.isVisible() and not field.obstacle and any(suggestions.slots),
        "bar": bar.geometry().getRect(),
        "chips": suggestions.slots,
        "centres": [_centre(chip) for chip in suggestions.bar.chips],
        "messages": controller.host.notices.texts(),
    }


def _serve() -> int:
    options = parse(sys.argv[1:])
    application = make_application(options)
    resident = start(application, options)
    assert resident.tray
    controller, painted = resident.tray.controller, {"painted": 0.0, "offered_for": ""}

    def note_time() -> None:
        controller.bar.repaint()
        painted.update(painted=time.monotonic(), offered_for=controller.follower.target.field.before)

    def answer() -> None:
        if not os.read(0, 1):
            resident.quit()
        print(json.dumps(_state(controller) | painted), flush=True)

    controller.assistant.suggestions.offered.connect(note_time)
    QSocketNotifier(0, QSocketNotifier.Type.Read, application).activated.connect(answer)
    status = application.exec()
    resident.workers.close()
    return status


if __name__ == "__main__":
    sys.exit(_serve())
