"""The few calls of Xlib and XTEST that are needed, and what they say of the focused window."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import POINTER, byref, c_char_p, c_int, c_long, c_ubyte, c_uint, c_ulong, c_ushort, c_void_p
from typing import Any, NamedTuple

from PySide6.QtCore import QRect

KEY_PRESS, KEY_RELEASE, _CLIENT_MESSAGE = 2, 3, 33
_TO_WINDOW_MANAGER = 0b11 << 19
_FROM_PAGER = 2
_LONGEST_PROPERTY = 256
# Xlib's own handler ends the program, even for a window that has just closed.
_IGNORE_ERROR = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p)(lambda _display, _error: 0)


def _fields(kind: Any, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


_EVENT_HEAD: list[tuple[str, Any]] = [
    ("type", c_int),
    ("serial", c_ulong),
    ("sent", c_int),
    ("display", c_void_p),
    ("window", c_ulong),
]
_EVENT_PADDING = [("padding", c_long * 24)]


class KeyEvent(ctypes.Structure):
    _fields_ = (
        *_EVENT_HEAD,
        *_fields(c_ulong, "root subwindow time"),
        *_fields(c_int, "x y x_root y_root"),
        *_fields(c_uint, "state keycode"),
        *_EVENT_PADDING,
    )


class _ClientMessage(ctypes.Structure):
    _fields_ = (*_EVENT_HEAD, ("kind", c_ulong), ("format", c_int), ("data", c_long * 5), *_EVENT_PADDING)


class KeyboardState(ctypes.Structure):
    _fields_ = (
        *_fields(c_ubyte, "group locked_group"),
        *_fields(c_ushort, "base_group latched_group"),
        *_fields(c_ubyte, "mods base_mods latched_mods locked_mods"),
        *_EVENT_PADDING,
    )


class Window(NamedTuple):
    id: int = 0
    name: str = ""
    process: int = 0
    area: QRect | None = None


class Display:
    """A connection to the X server. Raises OSError if there is none. It is not safe between threads."""

    def __init__(self) -> None:
        self.x11, self._xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self.x11.XOpenDisplay.restype = self.x11.XkbGetMap.restype = c_void_p
        self.x11.XDefaultRootWindow.restype = self.x11.XInternAtom.restype = c_ulong
        self._display = c_void_p(self.x11.XOpenDisplay(None))
        if not self._display:
            raise OSError("There is no X server.")
        self.x11.XSetErrorHandler(_IGNORE_ERROR)
        self.root = c_ulong(self.call("XDefaultRootWindow"))

    def call(self, name: str, *arguments: object) -> Any:
        """Any function whose first argument is the display."""
        return getattr(self._xtest if name.startswith("XTest") else self.x11, name)(self._display, *arguments)

    @contextmanager
    def alone(self) -> Iterator[None]:
        """The server attends to no other program meanwhile, so keep it short. A crash ends it too."""
        self.call("XGrabServer")
        try:
            yield
        finally:
            self.call("XUngrabServer")
            self.call("XSync", False)

    def keys_down(self) -> set[int]:
        bits = (c_ubyte * 32)()
        self.call("XQueryKeymap", bits)
        return {code for code in range(256) if bits[code // 8] >> code % 8 & 1}

    def input_focus(self) -> int:
        window = c_ulong()
        self.call("XGetInputFocus", byref(window), byref(c_int()))
        return window.value

    def focused_window(self) -> Window:
        """The program's main window or dialog, even where a child of it has the focus."""
        window = c_ulong(self.input_focus())
        while window.value > 1 and window.value != self.root.value:
            if names := self._property(window, b"WM_CLASS").split(b"\0")[1:2]:
                process = int.from_bytes(self._property(window, b"_NET_WM_PID")[:4], "little")
                if self._property(window, b"WM_STATE") or self._parent(window).value == self.root.value:
                    return Window(window.value, names[0].decode("latin-1"), process, self._area(window))
            window = self._parent(window)
        return Window()

    def activate(self, window: int) -> None:
        if self._property(self.root, b"_NET_SUPPORTING_WM_CHECK"):
            kind = self.call("XInternAtom", b"_NET_ACTIVE_WINDOW", False)
            message = _ClientMessage(
                _CLIENT_MESSAGE, window=window, kind=kind, format=32, data=(_FROM_PAGER,)
            )
            self.call("XSendEvent", self.root, False, c_long(_TO_WINDOW_MANAGER), byref(message))
        else:
            self.call("XRaiseWindow", c_ulong(window))
            self.call("XSetInputFocus", c_ulong(window), 1, c_ulong())
        self.call("XFlush")

    def _parent(self, window: c_ulong) -> c_ulong:
        parent, children = c_ulong(), POINTER(c_ulong)()
        self.call("XQueryTree", window, byref(c_ulong()), byref(parent), byref(children), byref(c_uint()))
        self.x11.XFree(children)
        return parent

    def _area(self, window: c_ulong) -> QRect:
        x, y, width, height, unused = c_int(), c_int(), c_uint(), c_uint(), byref(c_ulong())
        self.call("XGetGeometry", window, unused, unused, unused, byref(width), byref(height), unused, unused)
        self.call("XTranslateCoordinates", window, self.root, 0, 0, byref(x), byref(y), unused)
        return QRect(x.value, y.value, width.value, height.value)

    def _property(self, window: c_ulong, name: bytes) -> bytes:
        atom = c_ulong(self.call("XInternAtom", c_char_p(name), False))
        bits, count, data, unused = c_int(), c_ulong(), c_void_p(), byref(c_ulong())
        request = window, atom, c_long(), c_long(_LONGEST_PROPERTY), False, c_ulong()
        self.call("XGetWindowProperty", *request, unused, byref(bits), byref(count), unused, byref(data))
        value = ctypes.string_at(data, count.value * bits.value // 8) if data else b""
        self.x11.XFree(data)
        return value
