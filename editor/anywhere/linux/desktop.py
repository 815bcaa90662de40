"""What X11 and Wayland have in common: reading through AT-SPI, and starting at log-in."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QRect

from editor.anywhere.adapter import Adapter, Gate
from editor.anywhere.linux import autostart
from editor.anywhere.linux.accessible import Accessible
from editor.anywhere.linux.bus import FAULTS
from editor.anywhere.linux.field import read_field
from editor.anywhere.linux.focus import FocusTracker
from editor.anywhere.programs import is_browser
from editor.anywhere.snapshot import Obstacle, Snapshot


class LinuxAdapter(Adapter):
    poll_ms = 1000
    """Nothing tells of Delete, or of a window that scrolls or moves."""

    def __init__(self) -> None:
        super().__init__()
        self._tracker: FocusTracker | None = None

    def stop(self) -> None:
        if self._tracker:
            self._tracker.close()

    def starts_at_login(self) -> bool:
        return autostart.entry().exists()

    def set_start_at_login(self, command: list[str] | None) -> None:
        autostart.write_entry(command)

    def connect_to_bus(self) -> bool:
        """On the worker thread, since the bus may first have to start."""
        with suppress(*FAULTS):
            self._tracker = self._tracker or FocusTracker(self.changed.emit)
        return self._tracker is not None

    def read_focus(self, about: Snapshot, gate: Gate, is_in_front: Callable[[int], bool]) -> Snapshot:
        """Adds the field to what the window system says `about` the window."""
        if not self._tracker:
            return replace(about, obstacle=Obstacle.NO_ACCESSIBILITY)
        try:
            focus = self._tracker.find(is_in_front)
            if not focus:
                obstacle = Obstacle.NEEDS_RESTART if is_browser(about.program) else Obstacle.UNREADABLE
                return replace(about, obstacle=obstacle)
            process = self._tracker.process_of(focus.window)
            if process == os.getpid():
                return Snapshot(Obstacle.OWN_WINDOW)
            name = process_name(process)
            about = replace(about, program=about.program or name, window=about.window or focus.window.remote)
            if refusal := gate(name):
                return replace(about, obstacle=refusal)
            if not focus.control:
                return replace(about, obstacle=Obstacle.NO_FIELD)
            snapshot = read_field(focus.control, about)
            return (
                snapshot
                if snapshot.obstacle
                else replace(snapshot, caret=self.locate(snapshot.caret, focus.window))
            )
        except (*FAULTS, TypeError):
            return replace(about, obstacle=Obstacle.UNREADABLE)

    def locate(self, caret: QRect | None, window: Accessible) -> QRect | None:
        """Where on the screen the caret is, given what its program says."""
        return None


def process_name(process: int) -> str:
    try:
        return Path(f"/proc/{process}/comm").read_text(errors="replace").strip().lower()
    except OSError:
        return ""
