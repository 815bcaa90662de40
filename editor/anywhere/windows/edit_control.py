"""Reads a classic Edit control, as in dialogs and Windows 10's Notepad, by sending it messages."""

import ctypes
from ctypes.wintypes import DWORD
from dataclasses import replace

from editor.anywhere.field_text import around, with_text
from editor.anywhere.snapshot import AFTER, Obstacle, Snapshot
from editor.anywhere.windows.api import user32

_WM_GETTEXT, _EM_GETSEL, _EM_GETPASSWORDCHAR = 0x0D, 0xB0, 0xD2
_GWL_STYLE, _ES_MULTILINE, _ES_PASSWORD, _ES_READONLY = -16, 0x4, 0x20, 0x800
_SMTO_ABORTIFHUNG, _SMTO_ERRORONEXIT = 0x2, 0x20
_TIMEOUT_MS = 400
_ATTEMPTS = 3
_FURTHEST_CARET = 1_000_000
"""The control gives its text only from the start. UI Automation reads what lies further in."""


def read_edit_control(field: Snapshot, control: int) -> Snapshot | None:
    """None if messages will not do for it. Raises TimeoutError if its program does not answer."""
    style = user32.GetWindowLongW(control, _GWL_STYLE)
    field = replace(field, field_id=control, multiline=bool(style & _ES_MULTILINE))
    if style & _ES_PASSWORD or _send(control, _EM_GETPASSWORDCHAR):
        return replace(field, obstacle=Obstacle.PASSWORD)
    if style & _ES_READONLY:
        return replace(field, obstacle=Obstacle.NO_FIELD)
    if not user32.IsWindowUnicode(control):  # Its positions count the bytes of some code page.
        return None
    for _ in range(_ATTEMPTS):
        start, end = _selection(control)
        if end > _FURTHEST_CARET:
            return None
        text = ctypes.create_unicode_buffer(end + AFTER + 1)
        _send(control, _WM_GETTEXT, len(text), ctypes.addressof(text))
        if _selection(control) == (start, end):  # Or else a key came between the messages.
            return with_text(field, *around(text.value, start, end), has_selection=start < end)
    return replace(field, obstacle=Obstacle.UNREADABLE)


def _selection(control: int) -> tuple[int, int]:
    start, end = DWORD(), DWORD()
    _send(control, _EM_GETSEL, ctypes.addressof(start), ctypes.addressof(end))
    return start.value, end.value


def _send(control: int, message: int, first: int = 0, second: int = 0) -> int:
    """Windows copies the buffers of its own messages between the processes."""
    result, flags = ctypes.c_size_t(), _SMTO_ABORTIFHUNG | _SMTO_ERRORONEXIT
    if not user32.SendMessageTimeoutW(control, message, first, second, flags, _TIMEOUT_MS, result):
        raise TimeoutError
    return result.value
