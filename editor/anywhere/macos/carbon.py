"""The parts of Carbon that are still the only way to do their job, and that PyObjC does not wrap.

None of them is safe off the UI thread. The names are Apple's.
"""

import ctypes
from ctypes import POINTER, c_bool, c_int32, c_uint8, c_uint16, c_uint32, c_ulong, c_void_p
from typing import Any


class EventTypeSpec(ctypes.Structure):
    _fields_ = (("eventClass", c_uint32), ("eventKind", c_uint32))


class EventHotKeyID(ctypes.Structure):
    _fields_ = (("signature", c_uint32), ("id", c_uint32))


EventHandler = ctypes.CFUNCTYPE(c_int32, c_void_p, c_void_p, c_void_p)

carbon: Any = ctypes.CDLL("/System/Library/Frameworks/Carbon.framework/Carbon")
_ref, _out, _status = c_void_p, POINTER(c_void_p), c_int32
for _function, _result, *_arguments in (
    (carbon.CFDataGetBytePtr, c_void_p, _ref),
    (carbon.CFRelease, None, _ref),
    (carbon.GetEventDispatcherTarget, _ref),
    (carbon.GetEventKind, c_uint32, _ref),
    (carbon.GetEventParameter, _status, _ref, c_uint32, c_uint32, c_void_p, c_ulong, c_void_p, c_void_p),
    (
        carbon.InstallEventHandler,
        _status,
        _ref,
        EventHandler,
        c_ulong,
        POINTER(EventTypeSpec),
        c_void_p,
        _out,
    ),
    (carbon.IsSecureEventInputEnabled, c_bool),
    (carbon.LMGetKbdType, c_uint8),
    (carbon.RegisterEventHotKey, _status, c_uint32, c_uint32, EventHotKeyID, _ref, c_uint32, _out),
    (carbon.RemoveEventHandler, _status, _ref),
    (carbon.TISCopyCurrentASCIICapableKeyboardLayoutInputSource, _ref),
    (carbon.TISGetInputSourceProperty, _ref, _ref, _ref),
    (carbon.UnregisterEventHotKey, _status, _ref),
    (
        *(carbon.UCKeyTranslate, _status, c_void_p, c_uint16, c_uint16, c_uint32, c_uint32, c_uint32),
        *(POINTER(c_uint32), c_ulong, POINTER(c_ulong), POINTER(c_uint16)),
    ),
):
    _function.restype, _function.argtypes = _result, _arguments


def constant(name: str) -> c_void_p:
    return c_void_p.in_dll(carbon, name)
