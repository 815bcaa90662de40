"""A program made of classic Windows controls. It prints their handles, then each key that it gets."""

import ctypes
import json
from ctypes.wintypes import MSG

user32 = ctypes.WinDLL("user32")
WM_KEYDOWN, WM_APP = 0x100, 0x8000
VISIBLE, CHILD, OVERLAPPED = 0x10000000, 0x40000000, 0xCF0000
CONTROLS = {
    "text": ("Edit", 0x44),
    "other": ("Edit", 0x80),
    "password": ("Edit", 0x20),
    "read-only": ("Edit", 0x800),
    "button": ("Button", 0),
    "unknown": ("Static", 0),
}


def create(kind, style, box, parent=None):
    return user32.CreateWindowExW(0, kind, "", style | VISIBLE, *box, parent, None, None, None)


window = create("#32770", OVERLAPPED, (50, 50, 600, 450))
handles = {
    name: create(kind, style | CHILD, (10, 10 + 60 * row, 500, 50), window)
    for row, (name, (kind, style)) in enumerate(CONTROLS.items())
}
print(json.dumps(handles | {"window": window}), flush=True)
message = MSG()
while user32.GetMessageW(ctypes.byref(message), None, 0, 0) > 0:
    if message.message == WM_APP:
        user32.SetForegroundWindow(window)
        user32.SetFocus(message.hWnd)
    elif message.message == WM_KEYDOWN:
        print(message.wParam, flush=True)
    user32.TranslateMessage(ctypes.byref(message))
    user32.DispatchMessageW(ctypes.byref(message))
