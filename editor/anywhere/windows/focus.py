"""Which window has the keyboard, and where its caret is. None of this waits for another program."""

import ctypes
from ctypes.wintypes import DWORD, POINT
from dataclasses import dataclass, field

from PySide6.QtCore import QRect

from editor.anywhere.windows.api import GUITHREADINFO, user32

_IN_A_MENU_OR_MOVING = 0x2 | 0x4 | 0x8 | 0x10  # GUI_INMOVESIZE, and the three menu modes.
_LONGEST_CLASS_NAME = 257


@dataclass(frozen=True)
class Focus:
    window: int
    """The top-level window. 0 while one is losing the focus, and on the lock screen."""
    control: int
    """The window within it that gets the keys. 0 if there is none, or a menu is open."""
    caret: QRect | None = field(compare=False)
    """In pixels. Programs that draw their own caret may not report it."""


def current_focus() -> Focus:
    info = GUITHREADINFO(cbSize=ctypes.sizeof(GUITHREADINFO))
    user32.GetGUIThreadInfo(0, info)
    control = 0 if info.flags & _IN_A_MENU_OR_MOVING else info.hwndFocus or 0
    return Focus(user32.GetForegroundWindow() or 0, control, _caret(info))


def process_of(window: int) -> int:
    pid = DWORD()
    user32.GetWindowThreadProcessId(window, pid)
    return pid.value


def class_of(window: int) -> str:
    name = ctypes.create_unicode_buffer(_LONGEST_CLASS_NAME)
    user32.GetClassNameW(window, name, len(name))
    return name.value


def base_class_of(window: int) -> str:
    """Such as "edit", also for the controls that Windows Forms and Delphi derive from it."""
    name = ctypes.create_unicode_buffer(_LONGEST_CLASS_NAME)
    user32.RealGetWindowClassW(window, name, len(name))
    return name.value.lower()


def _caret(info: GUITHREADINFO) -> QRect | None:
    """Windows gives it in the window's own units, which are not pixels if it stretches an old program."""
    window, rect = info.hwndCaret, info.rcCaret
    if not window or rect.bottom <= rect.top:
        return None
    top, bottom = POINT(rect.left, rect.top), POINT(rect.left, rect.bottom)
    ours = user32.SetThreadDpiAwarenessContext(user32.GetWindowDpiAwarenessContext(window))
    for point in (top, bottom):
        user32.ClientToScreen(window, point)
    user32.SetThreadDpiAwarenessContext(ours)
    for point in (top, bottom):
        user32.LogicalToPhysicalPointForPerMonitorDPI(window, point)
    return QRect(top.x, top.y, 1, bottom.y - top.y)
