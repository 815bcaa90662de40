"""Starts and stops the access modes as their settings change."""

from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from editor.assist.host import Host
from editor.assist.suggestions.controller import Suggestions
from editor.settings.store import Setting


class Mode(QObject):
    """One way of access, such as dwell. It lives while it is on, and its connections end with it."""

    switched_by: tuple[Setting[Any], ...] = ()
    """It is on while any of these differs from its default."""

    def __init__(self, access: Access) -> None:
        super().__init__(access)
        self.access, self.suggestions = access, access.suggestions
        self.host, self.settings = access.host, access.host.settings

    def stop(self) -> None:
        """Undoes whatever would outlast the object."""


class Access(QObject):
    """Holds the modes that are on, and the signals between them."""

    scanned = Signal(str)
    """The name of what the scan has just reached."""
    asked = Signal(object)
    """A `Command` from the on-screen keyboard that another mode carries out."""

    def __init__(self, host: Host, suggestions: Suggestions, parent: QObject) -> None:
        super().__init__(parent)
        self.host, self.suggestions = host, suggestions
        self.running: dict[type[Mode], Mode] = {}

    def register(self, kind: type[Mode]) -> None:
        self.host.settings.follow(partial(self._start_or_stop, kind), *kind.switched_by)

    def _start_or_stop(self, kind: type[Mode]) -> None:
        wanted = any(self.host.settings[setting] != setting.default for setting in kind.switched_by)
        if wanted and kind not in self.running:
            self.running[kind] = kind(self)
        elif not wanted and (mode := self.running.pop(kind, None)):
            mode.stop()
            mode.deleteLater()
