"""The objects that a program shows on the accessibility bus."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum, IntFlag
from typing import Any

from editor.anywhere.linux.bus import Bus, Remote

_INTERFACES = "org.a11y.atspi."
_NULL = "/org/a11y/atspi/null"
_DEEPEST = 100


class Role(IntEnum):
    """By number, since Qt names a password field's role "text"."""

    COMBO_BOX = 11
    PANEL = 39
    PASSWORD = 40
    TERMINAL = 60
    TEXT = 61
    PARAGRAPH = 73
    APPLICATION = 75
    ENTRY = 79
    DOCUMENT_FRAME = 82
    HEADING = 83
    SECTION = 85
    DOCUMENT_TEXT = 94
    DOCUMENT_WEB = 95


class State(IntFlag):
    ACTIVE = 1 << 1
    EDITABLE = 1 << 7
    FOCUSED = 1 << 12
    MULTI_LINE = 1 << 17
    SHOWING = 1 << 25
    VISIBLE = 1 << 30
    MANAGES_DESCENDANTS = 1 << 31
    READ_ONLY = 1 << 43


@dataclass(frozen=True)
class Accessible:
    bus: Bus = field(compare=False)
    remote: Remote

    def call(self, method: str, signature: str | None = None, *arguments: object) -> Any:
        return self.bus.call(self.remote, _INTERFACES + method, signature, *arguments)

    def get(self, name: str) -> Any:
        return self.bus.get(self.remote, _INTERFACES + name)

    def other(self, reference: tuple[str, str]) -> Accessible:
        return Accessible(self.bus, Remote(*reference))

    def role(self) -> int:
        return int(self.call("Accessible.GetRole"))

    def state(self) -> State:
        low, high = self.call("Accessible.GetState")
        return State(low | high << 32)

    def children(self) -> list[Accessible]:
        return [self.other(child) for child in self.call("Accessible.GetChildren") if child[1] != _NULL]

    def ancestors(self) -> Iterator[Accessible]:
        """From its parent up to its window."""
        current = self
        for _ in range(_DEEPEST):
            current = self.other(current.get("Accessible.Parent"))
            if current.remote.path == _NULL or current.role() == Role.APPLICATION:
                return
            yield current
