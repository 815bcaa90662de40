"""Starts and stops the access modes as their settings change."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from editor.access import options
from editor.frame.frame import Frame
from editor.settings.store import Setting


class Mode(QObject):
    """It lives for as long as its setting is on. Its connections and filters end with it."""

    def __init__(self, access: Access) -> None:
        super().__init__(access)
        self.access, self.window, self.settings = access, access.window, access.window.settings

    def stop(self) -> None:
        """Undoes whatever would outlast the object."""


class Access(QObject):
    scanned = Signal(str)
    """The name of what the scan has just reached."""
    asked = Signal(str)
    """A key of the on-screen keyboard that another mode carries out."""

    def __init__(self, window: Frame) -> None:
        super().__init__(window)
        self.window = window
        self.running: dict[str, Mode] = {}
        for name, settings in _SWITCHED_BY.items():
            window.settings.follow(partial(self._start_or_stop, name), *settings)

    def _start_or_stop(self, name: str) -> None:
        wanted = any(self.window.settings[setting] != setting.default for setting in _SWITCHED_BY[name])
        if wanted and name not in self.running:
            self.running[name] = _mode(name)(self)
        elif not wanted and (mode := self.running.pop(name, None)):
            mode.stop()
            mode.deleteLater()


_SWITCHED_BY: dict[str, tuple[Setting[Any], ...]] = {
    "speech": (options.SPEECH,),
    "keyboard": (options.KEYBOARD, options.SCANNING),
    "dwell": (options.DWELL,),
    "scanning": (options.SCANNING,),
    "own dialogs": (options.KEYBOARD, options.DWELL, options.SCANNING),
    "current line": (options.CURRENT_LINE,),
    "announcements": (options.ANNOUNCE,),
}


def _mode(name: str) -> Callable[[Access], Mode]:
    """The imports are spelt out so that the packager finds them."""
    match name:
        case "speech":
            from editor.access.speech.speaker import Speaker

            return Speaker
        case "keyboard":
            from editor.access.keyboard.docking import Keyboards

            return Keyboards
        case "dwell":
            from editor.access.pointing.dwell import Dwell

            return Dwell
        case "scanning":
            from editor.access.pointing.scanner import Scanner

            return Scanner
        case "own dialogs":
            from editor.access.windows import OwnDialogs

            return OwnDialogs
        case "current line":
            from editor.access.current_line import CurrentLine

            return CurrentLine
    from editor.access.announcer import Announcer

    return Announcer
