"""What can be learnt of another process without asking it."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes.wintypes import DWORD, HANDLE
from pathlib import Path

from editor.anywhere.windows.api import advapi32, kernel32

_PROCESS_QUERY_LIMITED_INFORMATION, _TOKEN_QUERY, _TOKEN_ELEVATION = 0x1000, 0x8, 20
_LONGEST_PATH = 32768


def program_name(pid: int) -> str:
    """Empty if Windows does not say."""
    path = ctypes.create_unicode_buffer(_LONGEST_PATH)
    with _opened(pid) as process:
        kernel32.QueryFullProcessImageNameW(process, 0, path, DWORD(len(path)))
    return Path(path.value).stem


def is_elevated(pid: int) -> bool:
    """Whether it runs as an administrator. One that may not even be asked counts as such."""
    token, elevated = HANDLE(), DWORD(True)
    with _opened(pid) as process:
        if advapi32.OpenProcessToken(process, _TOKEN_QUERY, token):
            size = ctypes.sizeof(elevated)
            advapi32.GetTokenInformation(token, _TOKEN_ELEVATION, ctypes.byref(elevated), size, DWORD())
            kernel32.CloseHandle(token)
    return bool(elevated)


@contextmanager
def _opened(pid: int) -> Iterator[int | None]:
    process = kernel32.OpenProcess(_PROCESS_QUERY_LIMITED_INFORMATION, False, pid)
    try:
        yield process
    finally:
        if process:
            kernel32.CloseHandle(process)
