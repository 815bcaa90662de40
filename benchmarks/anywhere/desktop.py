"""A private desktop: an X server and a session bus, on which nothing of the user's runs."""

import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

ROOT = Path(__file__).parents[2]
PATIENCE_SECONDS = 60
_INHERITED = ("PATH", "LD_LIBRARY_PATH", "TMPDIR")


def until[T](condition: Callable[[], T], seconds: float = PATIENCE_SECONDS) -> T:
    """Returns the first result that is true, or the last."""
    deadline = time.monotonic() + seconds
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.01)
    return result


class Desktop:
    def __init__(self, *, x_server: bool = True) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="desk", ignore_cleanup_errors=True)
        self.folder = Path(self._scratch.name)
        self._started: list[subprocess.Popen[str]] = []
        self.environment = {name: os.environ[name] for name in _INHERITED if name in os.environ} | {
            "HOME": str(self.folder),
            "XDG_RUNTIME_DIR": str(self.folder),
            "FOREWORD_HOME": str(self.folder / "foreword"),
            "PYTHONPATH": str(ROOT),
            "LANG": "C.UTF-8",
            "GSETTINGS_BACKEND": "memory",
            "QT_QPA_PLATFORM": "xcb",
        }
        if x_server:
            server = (
                "Xvfb",
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1280x900x24",
                "-nolisten",
                "tcp",
                "-noreset",
            )
            self.environment["DISPLAY"] = ":" + self.first_line(*server)
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = self.new_bus("session")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._started[::-1]:
            self.stop(process)
        self._scratch.cleanup()

    def new_bus(self, name: str) -> str:
        address = f"--address=unix:path={self.folder / name}"
        return self.first_line("dbus-daemon", "--session", "--nofork", "--print-address", address)

    def start(self, *command: str | Path, **options: Any) -> subprocess.Popen[str]:
        chosen: dict[str, Any] = {
            "stdout": subprocess.DEVNULL,
            "stderr": subprocess.DEVNULL,
            "env": self.environment,
        } | options
        process = subprocess.Popen(
            command, encoding="utf-8", start_new_session=True, cwd=self.folder, **chosen
        )
        self._started.append(process)
        return process

    def stop(self, process: subprocess.Popen[str]) -> None:
        """With its children. The X server must be asked first, so that it removes its socket."""
        self._started.remove(process)
        for how in (signal.SIGTERM, signal.SIGKILL):
            with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(process.pid, how)
                process.wait(5)
        for pipe in filter(None, (process.stdin, process.stdout)):
            with suppress(OSError):
                pipe.close()

    def run(self, *command: str | Path) -> str:
        done = subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=PATIENCE_SECONDS
        )
        return done.stdout.strip()

    def xdotool(self, *arguments: object) -> str:
        return self.run("xdotool", *map(str, arguments))

    def focus(self, title: str) -> str:
        """Waits for a window, gives it the focus, and returns its number."""
        window = until(lambda: self.xdotool("search", "--onlyvisible", "--name", title)).split()[-1]
        until(lambda: self.xdotool("windowraise", window, "windowfocus", window, "getwindowfocus") == window)
        return window

    def first_line(self, *command: str) -> str:
        output = self.start(*command, stdout=subprocess.PIPE).stdout
        assert output
        return output.readline().strip()
