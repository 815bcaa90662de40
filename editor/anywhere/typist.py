"""Types in another program on the worker thread, and stops as soon as its field is not as expected."""

import time
from collections.abc import Hashable, Sequence
from enum import Enum, auto

from editor.anywhere.adapter import Adapter
from editor.anywhere.reader import PASSING, Reader
from editor.anywhere.snapshot import Obstacle, Snapshot
from editor.anywhere.steps import NEW_LINE, Step, bursts, same_text, typeable
from predictor.text.words import fold

_SETTLE_SECONDS = 0.04
"""A browser reports a key some time after it has got it."""
_PATIENCE_SECONDS = 3
"""For a program that has not yet acted on a step."""
_DOUBT_SECONDS = 0.4
"""For one that shows something else, which may be a half-made change."""
_POLL_SECONDS = 0.005
_BLIND_PAUSE_SECONDS = 0.03


class Outcome(Enum):
    DONE = auto()
    REFUSED = auto()
    """Nothing was typed."""
    STOPPED = auto()
    """Some of it may have been."""


class Typist:
    def __init__(self, adapter: Adapter, reader: Reader) -> None:
        self.cancelled = False
        self._adapter, self._read = adapter, reader.read

    def carry_out(self, field: Snapshot, steps: Sequence[Step]) -> Outcome:
        """`field` is what the steps were planned for."""
        if not self._shows(field):
            return Outcome.REFUSED
        time.sleep(_SETTLE_SECONDS)
        if not self._shows(field):
            return Outcome.REFUSED
        for step in steps:
            if isinstance(step.keys, str):
                self._adapter.type_text(step.keys)
            else:
                self._adapter.press(step.keys, step.times)
            if not self._reaches(step.result, field):
                # The program may have set a capital, or the writer may have typed on.
                has_come = step is steps[-1] and isinstance(step.keys, str) and self._holds(step.result)
                return Outcome.DONE if has_come else Outcome.STOPPED
            field = step.result
        return Outcome.DONE

    def send(self, window: Hashable, text: str) -> Outcome | Obstacle:
        """Brings a window to the front and types there, even if its field cannot be read."""
        self._adapter.activate(window)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while self._read().window != window:
            if time.monotonic() > deadline:
                return Outcome.REFUSED
            time.sleep(_POLL_SECONDS)
        time.sleep(_DOUBT_SECONDS)  # For it to say which field has the focus.
        field = self._read()
        if field.window != window or field.has_selection:
            return Outcome.REFUSED
        if field.obstacle not in (None, Obstacle.UNREADABLE, Obstacle.NEEDS_RESTART, Obstacle.TURNED_OFF):
            return field.obstacle
        # Nothing is read back: a word processor changes quotes and capitals as they come.
        for burst in bursts(typeable(text, multiline=field.multiline or bool(field.obstacle))):
            now = self._read()
            if self.cancelled or (now.window, now.obstacle) != (window, field.obstacle):
                return Outcome.STOPPED
            if burst == "\n":
                self._adapter.press(NEW_LINE)
            else:
                self._adapter.type_text(burst)
            time.sleep(_BLIND_PAUSE_SECONDS)
        return Outcome.DONE

    def _shows(self, field: Snapshot) -> bool:
        deadline = time.monotonic() + _DOUBT_SECONDS
        while (now := self._read()).obstacle in PASSING and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
        return not self.cancelled and same_text(now, field)

    def _reaches(self, goal: Snapshot, start: Snapshot) -> bool:
        began = changed = time.monotonic()
        last = start
        while not same_text(now := self._read(), goal):
            if now != last:
                last, changed = now, time.monotonic()
            is_late = time.monotonic() > began + _PATIENCE_SECONDS
            is_wrong = time.monotonic() > changed + _DOUBT_SECONDS and not same_text(now, start)
            has_left = now.obstacle not in PASSING and now.field_id != goal.field_id
            if self.cancelled or is_late or has_left or (is_wrong and now.obstacle not in PASSING):
                return False
            time.sleep(_POLL_SECONDS)
        return True

    def _holds(self, goal: Snapshot) -> bool:
        now, ending = self._read(), goal.before.rstrip()[-20:]
        return now.field_id == goal.field_id and fold(ending) in fold(now.before[-100:])
