"""A Mac with one other program on it, behind the calls of PyObjC and Carbon, as Apple documents them."""

import ctypes
import threading
from contextlib import nullcontext
from dataclasses import dataclass, field
from types import SimpleNamespace as Namespace

from PySide6.QtCore import Qt

PID = 999_999
CANNOT_COMPLETE, UNSUPPORTED, NO_VALUE, NO_PARAMETERIZED = -25204, -25205, -25212, -25213
RECT, RANGE = 3, 4
CODES = {Qt.Key.Key_F1: 0x7A, Qt.Key.Key_F2: 0x78, Qt.Key.Key_Space: 0x31}
BACKSPACE = 0x33


def units(text):
    return len(text.encode("utf-16-le")) // 2


@dataclass(eq=False)
class Control:
    attributes: dict
    is_editable: bool = True
    has_ranges: bool = True
    text: str = ""
    selection: tuple = (0, 0)
    errors: dict = field(default_factory=dict)
    was_read: bool = False

    def between(self, start, length):
        assert 0 <= start <= start + length <= units(self.text)
        return self.text.encode("utf-16-le")[2 * start : 2 * (start + length)].decode(
            "utf-16-le", "surrogatepass"
        )


class Mac:
    """It is also the contract's `program`."""

    name = "TextEdit"

    def __init__(self):
        self.controls = {
            "text": Control({"AXRole": "AXTextArea"}),
            "other": Control({"AXRole": "AXTextField"}),
            "password": Control({"AXRole": "AXTextField", "AXSubrole": "AXSecureTextField"}),
            "button": Control({"AXRole": "AXButton"}, is_editable=False),
        }
        self.control, self.front = self.controls["button"], PID
        self.is_trusted, self.is_input_secure, self.layout = True, False, {0: "a", 12: "q"}
        self.hot_keys, self.observers, self.keys, self.opened, self.turned_on = {}, [], [], [], []

    def focus(self, kind, text, caret):
        self.control = self.controls[kind]
        self.control.text, self.control.selection = text, (units(text[:caret]), 0)

    def text(self):
        return self.control.text

    def select_all(self):
        self.control.selection = (0, units(self.text()))

    def press(self, key):
        self.move(key, is_down=True)
        self.move(key, is_down=False)

    def move(self, key, *, is_down):
        if name := self.hot_keys.get(CODES[key.code]):
            self.event = Namespace(name=name, kind=5 if is_down else 6)
            assert self.handler(None, 1, None) == 0
        elif is_down:
            self.keys.append((CODES[key.code], 0))

    def received(self, key):
        return (CODES[key.code], 0) in self.keys

    def modules(self):
        return {
            "AppKit": self._app_kit(),
            "CoreFoundation": Namespace(
                CFRunLoopGetMain=lambda: "main",
                CFRunLoopAddSource=lambda loop, source, mode: self.observers.append(source),
                kCFRunLoopCommonModes="common",
            ),
            "HIServices": self._accessibility(),
            "Quartz": self._quartz(),
            "objc": Namespace(
                autorelease_pool=nullcontext, callbackFor=lambda function: lambda callback: callback
            ),
        }

    def carbon(self):
        """Real C functions, so that the declared types convert each argument as they would on a Mac."""

        def install(target, handler, count, kinds, data, reference):
            assert [(kind.eventClass, kind.eventKind) for kind in kinds[:count]] == [
                (0x6B657962, 5),
                (0x6B657962, 6),
            ]
            self.handler = handler
            return 0

        def register(code, flags, name, target, options, reference):
            self.hot_keys[code], reference[0] = bytes(name), code
            return 0

        def parameter(event, name, kind, actual_kind, size, actual_size, into):
            assert (name, kind, size) == (0x2D2D2D2D, 0x686B6964, 8)
            ctypes.memmove(into, self.event.name, size)
            return 0

        def translate(layout, code, action, modifiers, keyboard, options, dead_keys, room, length, text):
            length[0], text[0] = 1, ord(self.layout.get(code, "?"))
            return 0

        functions = {
            "CFDataGetBytePtr": lambda data: 1,
            "CFRelease": lambda reference: None,
            "GetEventDispatcherTarget": lambda: 1,
            "GetEventKind": lambda event: self.event.kind,
            "GetEventParameter": parameter,
            "InstallEventHandler": install,
            "IsSecureEventInputEnabled": lambda: self.is_input_secure,
            "LMGetKbdType": lambda: 40,
            "RegisterEventHotKey": register,
            "RemoveEventHandler": lambda reference: 0,
            "TISCopyCurrentASCIICapableKeyboardLayoutInputSource": lambda: 1,
            "TISGetInputSourceProperty": lambda source, name: 1,
            "UCKeyTranslate": translate,
            "UnregisterEventHotKey": lambda code: self.hot_keys.pop(code) and 0,
        }
        return Namespace(**{name: CFunction(function) for name, function in functions.items()})

    def _app_kit(self):
        centre = Namespace(
            addObserverForName_object_queue_usingBlock_=lambda name, sender, queue, block: block,
            removeObserver_=lambda block: None,
        )
        workspace = Namespace(
            frontmostApplication=lambda: Namespace(processIdentifier=lambda: self.front),
            notificationCenter=lambda: centre,
            openURL_=self.opened.append,
        )
        program = Namespace(bundleURL=lambda: Namespace(path=lambda: f"/Applications/{self.name}.app"))
        return Namespace(
            NSRunningApplication=Namespace(runningApplicationWithProcessIdentifier_=lambda pid: program),
            NSURL=Namespace(URLWithString_=str),
            NSWorkspace=Namespace(sharedWorkspace=lambda: workspace),
            NSWorkspaceDidActivateApplicationNotification="activated",
        )

    def _accessibility(self):
        return Namespace(
            AXIsProcessTrusted=lambda: self.is_trusted,
            AXIsProcessTrustedWithOptions=lambda options: self.is_trusted,
            AXObserverAddNotification=lambda observer, element, name, data: 0,
            AXObserverCreate=lambda pid, callback, out: (0, callback),
            AXObserverGetRunLoopSource=lambda observer: observer,
            AXUIElementCopyAttributeValue=self._attribute,
            AXUIElementCopyParameterizedAttributeValue=self._for_range,
            AXUIElementCreateApplication=lambda pid: pid,
            AXUIElementCreateSystemWide=lambda: "system",
            AXUIElementGetPid=lambda element, out: (0, element),
            AXUIElementIsAttributeSettable=lambda control, name, out: (0, control.is_editable),
            AXUIElementSetAttributeValue=lambda element, name, value: self.turned_on.append((element, name)),
            AXUIElementSetMessagingTimeout=lambda element, seconds: 0,
            AXValueCreate=lambda kind, value: (kind, value),
            AXValueGetValue=lambda value, kind, out: (value[0] == kind, value[1]),
            kAXErrorAttributeUnsupported=UNSUPPORTED,
            kAXErrorNoValue=NO_VALUE,
            kAXErrorParameterizedAttributeUnsupported=NO_PARAMETERIZED,
            kAXTrustedCheckOptionPrompt="AXTrustedCheckOptionPrompt",
            kAXValueTypeCFRange=RANGE,
            kAXValueTypeCGRect=RECT,
        )

    def _attribute(self, element, name, out):
        assert self.front == PID, "Foreword asked about itself"
        if not isinstance(element, Control):
            values = {"AXFocusedApplication": PID, "AXFocusedUIElement": self.control}
        elif name in element.errors:
            return element.errors[name], None
        else:
            element.was_read |= name == "AXValue"
            values = element.attributes | {
                "AXNumberOfCharacters": units(element.text),
                "AXSelectedTextRange": (RANGE, element.selection),
                "AXValue": element.text,
            }
        return (0, values[name]) if name in values else (UNSUPPORTED, None)

    def _for_range(self, control, name, span, out):
        start, length = span[1]
        if not control.has_ranges:
            return NO_PARAMETERIZED, None
        if name == "AXStringForRange":
            control.was_read = True
            return 0, control.between(start, length)
        origin, size = Namespace(x=10.0 * start, y=30.0), Namespace(width=10.0 * length, height=20.0)
        return 0, (RECT, Namespace(origin=origin, size=size))

    def _quartz(self):
        def set_string(event, length, text):
            assert length == units(text)
            event.text = text

        return Namespace(
            CGEventCreateKeyboardEvent=lambda source, code, down: Namespace(code=code, down=down, text=""),
            CGEventKeyboardSetUnicodeString=set_string,
            CGEventPostToPid=self._post,
            CGEventSetFlags=lambda event, flags: setattr(event, "flags", flags),
            CGEventSourceCreate=lambda state: state,
            kCGEventSourceStatePrivate=-1,
        )

    def _post(self, pid, event):
        assert pid == PID
        if not event.down:
            return
        self.keys.append((event.code, event.flags))
        control, caret = self.control, self.control.selection[0]
        before, after = control.between(0, caret), control.between(caret, units(control.text) - caret)
        before = before[:-1] if event.code == BACKSPACE else before + event.text
        control.text, control.selection = before + after, (units(before), 0)
        for observer in self.observers:
            observer(None, control, "AXSelectedTextChanged", None)


class CFunction:
    def __init__(self, function):
        self.function = function

    def __call__(self, *arguments):
        assert threading.current_thread() is threading.main_thread()
        assert len(arguments) == len(self.argtypes)
        return ctypes.CFUNCTYPE(self.restype, *self.argtypes)(self.function)(*arguments)
