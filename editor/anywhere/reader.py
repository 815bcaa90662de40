"""Takes snapshots on the worker thread, and keeps every secret out of them."""

import time
from collections import deque
from collections.abc import Hashable
from dataclasses import replace

from editor.anywhere.adapter import Adapter
from editor.anywhere.programs import obstacle_in
from editor.anywhere.snapshot import Obstacle, Snapshot

PASSING = (Obstacle.NO_FIELD, Obstacle.UNREADABLE, Obstacle.NEEDS_RESTART)
"""A field may look like this for a moment, as when a hot key takes the keyboard from it."""
_SECOND_LOOK_SECONDS = 0.08
_PASSWORDS_KEPT = 100


class Reader:
    def __init__(self, adapter: Adapter) -> None:
        self.turned_off: frozenset[str] = frozenset()
        self._adapter = adapter
        self._passwords: deque[Hashable] = deque(maxlen=_PASSWORDS_KEPT)
        """Their fields, which stay secret when the writer has the password shown."""
        self._last = Snapshot(Obstacle.NO_FIELD)

    def read(self) -> Snapshot:
        snapshot = self._adapter.snapshot(self._gate)
        if snapshot.field_id is not None and snapshot.field_id in self._passwords:
            snapshot = replace(snapshot, obstacle=Obstacle.PASSWORD, before="", after="")
        elif snapshot.obstacle is Obstacle.PASSWORD:
            self._passwords.append(snapshot.field_id)
        self._last = snapshot
        return snapshot

    def read_steadily(self) -> Snapshot:
        """Looks twice before it reports that a field has gone from its window."""
        last, snapshot = self._last, self.read()
        if not last.obstacle and snapshot.obstacle in PASSING and snapshot.window in (last.window, None):
            time.sleep(_SECOND_LOOK_SECONDS)
            return self.read()
        return snapshot

    def _gate(self, program: str) -> Obstacle | None:
        return obstacle_in(program) or (Obstacle.TURNED_OFF if program in self.turned_off else None)
