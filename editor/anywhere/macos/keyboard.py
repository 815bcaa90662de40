"""Types with Quartz events. They go straight to one process, past the hot keys and the keys that are held."""

import Quartz

from editor.anywhere.field_text import utf16


def type_text(pid: int, text: str) -> None:
    for character in text:  # Some programs take only the first character of an event.
        _tap(pid, 0, 0, character)


def press(pid: int, code: int, flags: int, times: int) -> None:
    for _ in range(times):
        _tap(pid, code, flags)


def _tap(pid: int, code: int, flags: int, character: str = "") -> None:
    source = Quartz.CGEventSourceCreate(Quartz.kCGEventSourceStatePrivate)
    for is_down in (True, False):
        event = Quartz.CGEventCreateKeyboardEvent(source, code, is_down)
        Quartz.CGEventSetFlags(event, flags)
        if character:
            Quartz.CGEventKeyboardSetUnicodeString(event, len(utf16(character)) // 2, character)
        Quartz.CGEventPostToPid(pid, event)
