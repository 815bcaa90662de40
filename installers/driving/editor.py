"""An editor in another process, seen through its `--watch` lines."""

import json
import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Self

_PATIENCE_SECONDS = 30
_OF_THE_BUILDER = ("PYTHON", "QT_", "FOREWORD_", "VIRTUAL_ENV", "LD_LIBRARY_PATH", "WAYLAND_DISPLAY")


def users_environment(home: Path) -> dict[str, str]:
    """As on a machine with no Python, and with everything personal in `home`."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(_OF_THE_BUILDER)}
    path = os.path.expandvars(r"%SYSTEMROOT%\System32") if sys.platform == "win32" else os.devnull
    return kept | {"PATH": path, "FOREWORD_HOME": str(home), "FOREWORD_CACHE": str(home / "cache")}


class WatchedEditor:
    def __init__(self, command: Sequence[str | Path], environment: dict[str, str]) -> None:
        self.process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE)
        self.state: SimpleNamespace | None = None
        self._lines: queue.Queue[bytes] = queue.Queue()
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def until(self, is_wanted: Callable[[SimpleNamespace], object]) -> SimpleNamespace:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while self.state is None or not self._lines.empty() or not is_wanted(self.state):
            try:
                line = self._lines.get(timeout=max(deadline - time.monotonic(), 0))
            except queue.Empty:
                raise TimeoutError(f"The editor stayed at {self.state}.") from None
            if not line:
                raise ChildProcessError(
                    f"The editor ended with status {self.process.wait()} at {self.state}."
                )
            self.state = SimpleNamespace(**json.loads(line))
        return self.state

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self.process:
            self.process.kill()
            self._reader.join()

    def _read(self) -> None:
        for line in self.process.stdout or ():
            self._lines.put(line)
        self._lines.put(b"")
