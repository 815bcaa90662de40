"""An IBus engine: the only way to claim keys, find the caret and type under GNOME on Wayland.

Every key passes through it, and is compared with the claimed ones and forgotten. It is a process of its own,
since typing waits for its answers. It talks to the adapter in lines of JSON, and ends with its input.
"""

import json
import os
import select
import subprocess
from contextlib import suppress
from typing import Any

from jeepney import (
    DBusAddress,
    HeaderFields,
    MatchRule,
    Message,
    MessageType,
    new_error,
    new_method_call,
    new_method_return,
    new_signal,
)

from editor.anywhere.linux.bus import DAEMON, FAULTS, Bus, Remote
from editor.anywhere.linux.keysyms import MODIFIERS

_NAME = "foreword"
_INTERFACE = "org.freedesktop.IBus"
_IBUS = Remote(_INTERFACE, "/org/freedesktop/IBus")
_ENGINE = DBusAddress("/org/freedesktop/IBus/Engine/1", interface=f"{_INTERFACE}.Engine")
_RELEASE = 1 << 30
_DESCRIPTION = (
    "(sa{sv}ssssssssussssssss)",
    ("IBusEngineDesc", {}, _NAME, "Foreword", *[""] * 5, "default", 0, *[""] * 8),
)
_COMPONENT = (
    "(sa{sv}ssssssssavav)",
    ("IBusComponent", {}, f"{_INTERFACE}.Foreword", *[""] * 7, [], [_DESCRIPTION]),
)
_NO_ATTRIBUTES: tuple[str, Any] = ("(sa{sv}av)", ("IBusAttrList", {}, []))


class Engine:
    def __init__(self) -> None:
        address = subprocess.run(["ibus", "address"], capture_output=True, text=True, check=False).stdout
        bus = Bus(address.strip(), patience=10)
        self.connection = bus.connection
        self._claimed: list[list[int]] = []
        self._held: dict[int, list[int]] = {}
        self._current = self._usual = ""
        """The engine in use, and the writer's own."""
        rule = MatchRule(type="signal", interface=_INTERFACE, member="GlobalEngineChanged")
        bus.call(DAEMON, "org.freedesktop.DBus.AddMatch", "s", rule.serialise())
        with suppress(*FAULTS):
            self._current = self._usual = bus.call(_IBUS, f"{_INTERFACE}.GetGlobalEngine")[1][2]
        bus.call(_IBUS, f"{_INTERFACE}.RegisterComponent", "v", _COMPONENT)

    def obey(self, command: str, *arguments: Any) -> None:
        match command, arguments:
            case "claim", (keys,):
                self._claimed = keys
            case "engage", (True,):
                # A plain layout goes on working. A real input method, as for Japanese, is never displaced.
                if not self._usual or self._usual.startswith("xkb:"):
                    self._switch_to(_NAME)
            case "engage", (False,) if self._usual:
                self._switch_to(self._usual)
            case "type", (text,):
                self._emit("CommitText", "v", ("(sa{sv}sv)", ("IBusText", {}, text, _NO_ATTRIBUTES)))
            case "press", (keysym, keycode, times):
                for state in (0, _RELEASE) * times:
                    self._emit("ForwardKeyEvent", "uuu", keysym, keycode, state)

    def handle(self, message: Message) -> None:
        member = message.header.fields.get(HeaderFields.member)
        if member == "GlobalEngineChanged":
            self._current = message.body[0]
            self._usual = self._usual if self._current == _NAME else self._current
            _tell("displaced", self._current != _NAME and not self._current.startswith("xkb:"))
        if message.header.message_type is not MessageType.method_call:
            return
        reply = new_method_return(message)
        if member == "CreateEngine":
            reply = new_method_return(message, "o", (_ENGINE.object_path,))
        elif member == "ProcessKeyEvent":
            reply = new_method_return(message, "b", (self._takes(*message.body),))
        elif member == "SetCursorLocation":
            _tell("caret", *message.body)
        elif member in ("FocusIn", "FocusOut"):
            self._held.clear()
            _tell("caret", 0, 0, 0, 0)
        elif member in ("Get", "GetAll"):
            reply = new_error(message, "org.freedesktop.DBus.Error.UnknownProperty")
        self.connection.send(reply)

    def _takes(self, keysym: int, _keycode: int, state: int) -> bool:
        if state & _RELEASE:
            if released := self._held.pop(keysym, None):
                _tell("key", *released, False)
            return released is not None
        if keysym not in self._held and (key := [keysym, state & MODIFIERS]) in self._claimed:
            self._held[keysym] = key
            _tell("key", *key, True)
        return keysym in self._held

    def _switch_to(self, name: str) -> None:
        """The answer is not awaited, since IBus first calls back."""
        if name != self._current:
            self._current = name
            ibus = DBusAddress(_IBUS.path, _IBUS.owner, _INTERFACE)
            self.connection.send(new_method_call(ibus, "SetGlobalEngine", "s", (name,)))

    def _emit(self, signal: str, signature: str, *arguments: object) -> None:
        self.connection.send(new_signal(_ENGINE, signal, signature, arguments))


def _tell(*event: object) -> None:
    with suppress(BlockingIOError, BrokenPipeError):  # Typing must go on if the adapter hangs.
        os.write(1, json.dumps(event).encode() + b"\n")


def main() -> int:
    os.set_blocking(1, False)
    try:
        engine = Engine()
    except FAULTS:
        return 1
    unread = b""
    with suppress(OSError):
        while True:
            with suppress(TimeoutError):
                while True:
                    engine.handle(engine.connection.receive(timeout=0))
            if 0 in select.select([0, engine.connection.sock], [], [])[0]:
                if not (data := os.read(0, 65536)):
                    break
                *lines, unread = (unread + data).split(b"\n")
                for line in lines:
                    engine.obey(*json.loads(line))
        engine.obey("engage", False)
    return 0
