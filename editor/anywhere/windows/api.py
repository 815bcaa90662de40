"""The Win32 functions that the adapter calls, with their types. The names are Microsoft's."""
# mypy: disable-error-code="attr-defined,name-defined"

import ctypes
from ctypes import POINTER, c_int, c_size_t, c_void_p
from ctypes.wintypes import (
    BOOL,
    DWORD,
    HANDLE,
    HWND,
    LONG,
    LPARAM,
    LPWSTR,
    MSG,
    POINT,
    RECT,
    SHORT,
    UINT,
    WORD,
)
from typing import Any

# Copies of our own: `ctypes.windll` shares its declared types with every other library.
user32: Any = ctypes.WinDLL("user32")
kernel32: Any = ctypes.WinDLL("kernel32")
advapi32: Any = ctypes.WinDLL("advapi32")
WINEVENTPROC = ctypes.WINFUNCTYPE(None, HANDLE, DWORD, HWND, LONG, LONG, DWORD, DWORD)


class GUITHREADINFO(ctypes.Structure):
    _fields_ = (
        ("cbSize", DWORD),
        ("flags", DWORD),
        ("hwndActive", HWND),
        ("hwndFocus", HWND),
        ("hwndCapture", HWND),
        ("hwndMenuOwner", HWND),
        ("hwndMoveSize", HWND),
        ("hwndCaret", HWND),
        ("rcCaret", RECT),
    )


class KEYBDINPUT(ctypes.Structure):
    _fields_ = (
        ("wVk", WORD),
        ("wScan", WORD),
        ("dwFlags", DWORD),
        ("time", DWORD),
        ("dwExtraInfo", c_size_t),
    )


class INPUT(ctypes.Structure):
    """Its union is as large as a MOUSEINPUT, which is eight bytes longer than a KEYBDINPUT."""

    _fields_ = (("type", DWORD), ("ki", KEYBDINPUT), ("padding", DWORD * 2))


for _function, _result, *_arguments in (
    (user32.ClientToScreen, BOOL, HWND, POINTER(POINT)),
    (user32.GetAsyncKeyState, SHORT, c_int),
    (user32.GetClassNameW, c_int, HWND, LPWSTR, c_int),
    (user32.GetForegroundWindow, HWND),
    (user32.GetGUIThreadInfo, BOOL, DWORD, POINTER(GUITHREADINFO)),
    (user32.GetWindowDpiAwarenessContext, HANDLE, HWND),
    (user32.GetWindowLongW, LONG, HWND, c_int),
    (user32.GetWindowThreadProcessId, DWORD, HWND, POINTER(DWORD)),
    (user32.IsIconic, BOOL, HWND),
    (user32.IsWindowUnicode, BOOL, HWND),
    (user32.LogicalToPhysicalPointForPerMonitorDPI, BOOL, HWND, POINTER(POINT)),
    (user32.MapVirtualKeyW, UINT, UINT, UINT),
    (user32.MsgWaitForMultipleObjects, DWORD, DWORD, POINTER(HANDLE), BOOL, DWORD, DWORD),
    (user32.PeekMessageW, BOOL, POINTER(MSG), HWND, UINT, UINT, UINT),
    (user32.PostThreadMessageW, BOOL, DWORD, UINT, c_size_t, LPARAM),
    (user32.RealGetWindowClassW, UINT, HWND, LPWSTR, UINT),
    (user32.RegisterHotKey, BOOL, HWND, c_int, UINT, UINT),
    (user32.SendInput, UINT, UINT, POINTER(INPUT), c_int),
    (user32.SendMessageTimeoutW, LPARAM, HWND, UINT, c_void_p, c_void_p, UINT, UINT, POINTER(c_size_t)),
    (user32.SetForegroundWindow, BOOL, HWND),
    (user32.SetThreadDpiAwarenessContext, HANDLE, HANDLE),
    (user32.SetWindowLongW, LONG, HWND, c_int, LONG),
    (user32.SetWinEventHook, HANDLE, DWORD, DWORD, HANDLE, WINEVENTPROC, DWORD, DWORD, DWORD),
    (user32.ShowWindowAsync, BOOL, HWND, c_int),
    (user32.UnhookWinEvent, BOOL, HANDLE),
    (user32.UnregisterHotKey, BOOL, HWND, c_int),
    (kernel32.CloseHandle, BOOL, HANDLE),
    (kernel32.OpenProcess, HANDLE, DWORD, BOOL, DWORD),
    (kernel32.QueryFullProcessImageNameW, BOOL, HANDLE, DWORD, LPWSTR, POINTER(DWORD)),
    (advapi32.GetTokenInformation, BOOL, HANDLE, c_int, c_void_p, DWORD, POINTER(DWORD)),
    (advapi32.OpenProcessToken, BOOL, HANDLE, DWORD, POINTER(HANDLE)),
):
    _function.restype, _function.argtypes = _result, _arguments
