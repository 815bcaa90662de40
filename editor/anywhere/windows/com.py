"""The methods of UI Automation that are called, each in its place in its interface's table.

comtypes could generate them from the system's type library, but would have to at every start.
"""

from contextlib import suppress
from ctypes import POINTER, c_double, c_int
from typing import Any

import comtypes
from comtypes import BSTR, COMMETHOD, GUID, HRESULT, IUnknown
from comtypes.automation import VARIANT
from comtypes.safearray import _midlSAFEARRAY

_CUIAUTOMATION8 = GUID("{E22AD333-B25F-460C-83D0-0581107395C9}")
_FIRST_SLOT = 3  # After those of IUnknown.
_TIMEOUT_MS = 500


def _interface(name: str, iid: str) -> Any:
    return type(IUnknown)(name, (IUnknown,), {"_iid_": GUID(f"{{{iid}}}")})


def _declare(interface: Any, methods: dict[int, tuple[Any, ...]]) -> None:
    """Each method is its name, its result or None, and then its arguments."""
    table = []
    for slot in range(_FIRST_SLOT, max(methods) + 1):
        name, result, *arguments = methods.get(slot, (f"_unused_{slot}", None))
        outputs = [(["out"], POINTER(result))] if result else []
        table.append(COMMETHOD([], HRESULT, name, *((["in"], kind) for kind in arguments), *outputs))
    interface._methods_ = table


Automation = _interface("IUIAutomation2", "34723AFF-0C9D-49D0-9896-7AB52DF8CD8A")
AutomationElement = _interface("IUIAutomationElement", "D22108AA-8AC5-49A5-837B-37BBB3D7591E")
TextPattern = _interface("IUIAutomationTextPattern", "32EBA289-3583-42C9-9C59-3B6D9A1E9B6A")
TextRange = _interface("IUIAutomationTextRange", "A543CC6A-F4AE-494B-8239-C814481187A8")
TextRanges = _interface("IUIAutomationTextRangeArray", "CE4AE76A-E717-4C98-81EA-47371D028EB6")

_declare(
    Automation,
    {
        8: ("GetFocusedElement", POINTER(AutomationElement)),
        61: ("put_ConnectionTimeout", None, c_int),
        63: ("put_TransactionTimeout", None, c_int),
    },
)
_declare(
    AutomationElement,
    {
        11: ("GetCurrentPropertyValueEx", VARIANT, c_int, c_int),
        16: ("GetCurrentPattern", POINTER(IUnknown), c_int),
    },
)
_declare(
    TextPattern, {5: ("GetSelection", POINTER(TextRanges)), 7: ("get_DocumentRange", POINTER(TextRange))}
)
_declare(TextRanges, {3: ("get_Length", c_int), 4: ("GetElement", POINTER(TextRange), c_int)})
_declare(
    TextRange,
    {
        3: ("Clone", POINTER(TextRange)),
        5: ("CompareEndpoints", c_int, c_int, POINTER(TextRange), c_int),
        9: ("GetAttributeValue", VARIANT, c_int),
        10: ("GetBoundingRectangles", _midlSAFEARRAY(c_double)),
        12: ("GetText", BSTR, c_int),
        14: ("MoveEndpointByUnit", c_int, c_int, c_int, c_int),
        15: ("MoveEndpointByRange", None, c_int, POINTER(TextRange), c_int),
    },
)


def connect() -> Any:
    """An `Automation` for this thread."""
    with suppress(OSError):  # The thread may already have an apartment.
        comtypes.CoInitializeEx(comtypes.COINIT_MULTITHREADED)
    automation = comtypes.CoCreateInstance(_CUIAUTOMATION8, Automation, comtypes.CLSCTX_INPROC_SERVER)
    with suppress(comtypes.COMError):  # Wine lacks them.
        automation.put_ConnectionTimeout(_TIMEOUT_MS)
        automation.put_TransactionTimeout(_TIMEOUT_MS)
    return automation
