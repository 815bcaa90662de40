"""Follows the focus on the accessibility bus. It never asks for key or text events, which carry passwords."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from jeepney import DBusErrorResponse, HeaderFields, MatchRule, Message

from editor.anywhere.linux.accessible import Accessible, State
from editor.anywhere.linux.bus import FAULTS, PROPERTIES, Bus, Remote

_LAUNCHER = Remote("org.a11y.Bus", "/org/a11y/bus")
_REGISTRY = Remote("org.a11y.atspi.Registry", "/org/a11y/atspi/registry")
_DESKTOP = Remote("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")
_EVENTS = {
    "object:state-changed:focused": ("Object", "StateChanged", "focused"),
    "object:text-caret-moved": ("Object", "TextCaretMoved", ""),
    "object:text-selection-changed": ("Object", "TextSelectionChanged", ""),
    "window:activate": ("Window", "Activate", ""),
    "window:deactivate": ("Window", "Deactivate", ""),
}
_START_SECONDS = 10
_SEARCH_SECONDS = 0.2
_MOST_CHILDREN = 200


class Focus(NamedTuple):
    window: Accessible
    control: Accessible | None


class FocusTracker:
    """Made and used on one thread. `changed` is called on another."""

    def __init__(self, changed: Callable[[], object]) -> None:
        self._changed = changed
        self._announced: dict[str, Remote] = {}
        """The sender of the last event of each kind. Either may have the focus."""
        self._woken: Accessible | None = None
        self._unsearched: list[Accessible] = []
        self._focus: Focus | None = None
        self._searched: Accessible | None = None
        self._processes: dict[str, int] = {}
        session = Bus(patience=_START_SECONDS)
        try:
            # Qt and the browsers stay silent until this is set.
            session.call(_LAUNCHER, f"{PROPERTIES}.Set", "ssv", "org.a11y.Status", "IsEnabled", ("b", True))
            address = session.call(_LAUNCHER, "org.a11y.Bus.GetAddress")
        finally:
            session.close()
        self._bus, self._events = Bus(address), Bus(address, _START_SECONDS)
        for name in _EVENTS:
            self._events.call(_REGISTRY, "org.a11y.atspi.Registry.RegisterEvent", "s", name)
        self._events.listen([_rule(*event) for event in _EVENTS.values()], self._note)

    def close(self) -> None:
        self._events.close()
        self._bus.close()

    def process_of(self, accessible: Accessible) -> int:
        owner = accessible.remote.owner
        if owner not in self._processes:
            self._processes[owner] = self._bus.process_of(owner)
        return self._processes[owner]

    def find(self, is_in_front: Callable[[int], bool]) -> Focus | None:
        """None if no active window is on the bus. Only processes that may be in front are asked."""

        def is_active(window: Accessible) -> bool:
            return is_in_front(self.process_of(window)) and State.ACTIVE in window.state()

        for member, remote in sorted(self._announced.copy().items(), reverse=True):
            with suppress(*FAULTS):
                new = Accessible(self._bus, remote)
                wanted = State.FOCUSED | State.EDITABLE if member == "TextCaretMoved" else State.FOCUSED
                if is_in_front(self.process_of(new)) and wanted in new.state():
                    if not self._focus or self._focus.control != new:
                        self._focus = Focus([new, *new.ancestors()][-1], new)
                    break
        with suppress(*FAULTS):
            if self._focus and self._focus.control and is_active(self._focus.window):
                self._wake(self._focus.window)
                if State.FOCUSED in self._focus.control.state():
                    return self._focus
                return self._search(self._focus.window)
        for window in self._windows(is_in_front):
            with suppress(*FAULTS):
                if is_active(window):
                    self._wake(window)
                    return self._search(window)
        return None

    def _windows(self, is_in_front: Callable[[int], bool]) -> Iterator[Accessible]:
        for program in Accessible(self._bus, _DESKTOP).children():
            with suppress(*FAULTS):
                if (process := self.process_of(program)) != os.getpid() and is_in_front(process):
                    yield from program.children()

    def _wake(self, window: Accessible) -> None:
        """Chromium shows its pages only to a client that has asked for these."""
        if window != self._woken:
            window.call("Accessible.GetAttributes")
            window.call("Accessible.GetRelationSet")
            self._woken = window

    def _search(self, window: Accessible) -> Focus:
        """For a focus that was never announced. Each call goes a little further through the window."""
        if window != self._searched:
            self._unsearched, self._searched = [window], window
        deadline = time.monotonic() + _SEARCH_SECONDS
        while self._unsearched and time.monotonic() < deadline:
            with suppress(DBusErrorResponse):
                state = (control := self._unsearched.pop()).state()
                if State.FOCUSED | State.EDITABLE in state:
                    self._focus, self._searched = Focus(window, control), None
                    return self._focus
                is_shown = control == window or state & (State.SHOWING | State.VISIBLE)
                if is_shown and State.MANAGES_DESCENDANTS not in state:
                    self._unsearched += control.children()[:_MOST_CHILDREN]
        return Focus(window, None)

    def _note(self, event: Message) -> None:
        fields = event.header.fields
        member = fields[HeaderFields.member]
        if member == "TextCaretMoved" or (member == "StateChanged" and event.body[1]):
            self._announced[member] = Remote(fields[HeaderFields.sender], fields[HeaderFields.path])
        elif member == "Activate":
            self._searched = None
        self._changed()


def _rule(kind: str, member: str, detail: str) -> MatchRule:
    rule = MatchRule(type="signal", interface=f"org.a11y.atspi.Event.{kind}", member=member)
    if detail:
        rule.add_arg_condition(0, detail)
    return rule
