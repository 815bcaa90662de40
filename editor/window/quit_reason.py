"""Tells a logout on macOS from Quit in the Dock, for both of which Qt asks to commit data."""

import ctypes
from ctypes import c_char_p, c_uint32, c_void_p

_QUIT_REASON = int.from_bytes(b"why?")  # kAEQuitReason, which only a logout, restart or shutdown gives.


def is_macos_logging_out() -> bool:
    """Looks at the Apple event that is being handled. A message to a missing object gives None."""
    objc = ctypes.CDLL("/usr/lib/libobjc.A.dylib")
    find_class = ctypes.CFUNCTYPE(c_void_p, c_char_p)(("objc_getClass", objc))
    selector = ctypes.CFUNCTYPE(c_void_p, c_char_p)(("sel_registerName", objc))
    send = ctypes.CFUNCTYPE(c_void_p, c_void_p, c_void_p)(("objc_msgSend", objc))
    send_keyword = ctypes.CFUNCTYPE(c_void_p, c_void_p, c_void_p, c_uint32)(("objc_msgSend", objc))
    manager = send(find_class(b"NSAppleEventManager"), selector(b"sharedAppleEventManager"))
    event = send(manager, selector(b"currentAppleEvent"))
    return bool(send_keyword(event, selector(b"attributeDescriptorForKeyword:"), _QUIT_REASON))
