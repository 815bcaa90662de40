"""Decides whether the focused field may be read, and by which means."""

import os
from dataclasses import replace
from functools import cached_property
from typing import Any

from comtypes import COMError

from editor.anywhere.adapter import Gate
from editor.anywhere.screens import from_pixels
from editor.anywhere.snapshot import Obstacle, Snapshot
from editor.anywhere.windows.automation import Element
from editor.anywhere.windows.com import TextPattern, connect
from editor.anywhere.windows.edit_control import read_edit_control
from editor.anywhere.windows.focus import Focus, base_class_of, class_of, current_focus, process_of
from editor.anywhere.windows.processes import is_elevated, program_name

_TERMINALS = {"CASCADIA_HOSTING_WINDOW_CLASS", "ConsoleWindowClass", "PuTTY", "VirtualConsoleClass", "mintty"}
_NO_FIELDS = {"button", "listbox", "syslistview32", "systreeview32"}
_STORE_APP_FRAME, _WORD_PAGE = "ApplicationFrameWindow", "_WwG"


class FieldReader:
    """For one thread only, which is not the UI thread: UI Automation could deadlock there."""

    def snapshot(self, focus: Focus, gate: Gate) -> Snapshot:
        if not focus.window:
            return Snapshot(Obstacle.NO_FIELD)
        is_framed = focus.control and class_of(focus.window) == _STORE_APP_FRAME
        pid = process_of(focus.control if is_framed else focus.window)
        field = Snapshot(program=program_name(pid), window=focus.window)
        if obstacle := _of_process(pid, gate) or _of_window(focus):
            return replace(field, obstacle=obstacle)
        try:
            read = self._read(replace(field, caret=focus.caret and from_pixels(focus.caret)), focus, gate)
        except OSError, ValueError, COMError:  # ValueError is a null pointer from the program.
            return replace(field, obstacle=Obstacle.UNREADABLE)
        return read if current_focus() == focus else replace(field, obstacle=Obstacle.NO_FIELD)

    def _read(self, field: Snapshot, focus: Focus, gate: Gate) -> Snapshot:
        if base_class_of(focus.control) == "edit" and (read := read_edit_control(field, focus.control)):
            return read
        element = Element(self._automation.GetFocusedElement(), TextPattern)
        # It may be another process's: a view within the window, or one that has just taken the focus.
        if obstacle := _of_process(element.pid, gate):
            return replace(field, obstacle=obstacle)
        return element.read(field, is_document=class_of(focus.control) == _WORD_PAGE)

    @cached_property
    def _automation(self) -> Any:
        return connect()


def _of_process(pid: int, gate: Gate) -> Obstacle | None:
    if pid == os.getpid():
        return Obstacle.OWN_WINDOW
    name = program_name(pid)
    if name and (refusal := gate(name)):
        return refusal
    if is_elevated(pid) and not is_elevated(os.getpid()):  # Windows would drop our keys, and say nothing.
        return Obstacle.ELEVATED
    return None if name else Obstacle.UNREADABLE


def _of_window(focus: Focus) -> Obstacle | None:
    if {class_of(focus.window), class_of(focus.control)} & _TERMINALS:
        return Obstacle.TERMINAL
    return Obstacle.NO_FIELD if not focus.control or base_class_of(focus.control) in _NO_FIELDS else None
