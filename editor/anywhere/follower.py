"""Keeps the host's target in step with the focus, and has that target's edits typed."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication

from editor.anywhere.adapter import Adapter, Key
from editor.anywhere.options import LEARN_ANYWHERE, TURNED_OFF
from editor.anywhere.reader import Reader
from editor.anywhere.snapshot import Obstacle, Snapshot
from editor.anywhere.steps import Step, same_text
from editor.anywhere.target import FieldTarget
from editor.anywhere.typist import Outcome, Typist
from editor.assist.host import Host
from editor.assist.suggestions.pace import Pace
from editor.background.worker import Worker

_IDLE_POLL_MS = 1000
_LOOK_AGAIN_MS = 120
"""A browser may tell of a change before it has the new text or the caret's place ready."""
_SECONDS_TO_MEND = 0.3
"""A key that comes sooner could arrive among the Backspaces that move a mark, and be rubbed out."""


class Follower(QObject):
    """Every call that may wait for another program runs on its worker, in order."""

    updated = Signal()
    """`target` or its field may have changed."""
    failed = Signal(object)
    """The `Outcome` of an edit that was not made in full."""

    def __init__(self, host: Host, adapter: Adapter, pace: Pace) -> None:
        super().__init__(host)
        self._host, self._adapter, self._pace = host, adapter, pace
        self.worker = Worker("anywhere", host.workers)
        self._reader = Reader(adapter)
        self.typist = Typist(adapter, self._reader)
        self.target = FieldTarget(Snapshot(Obstacle.NO_FIELD))
        self.last = self.target.field
        """The last program other than Foreword that had the focus, without its text."""
        self.running = False
        self._reading = self._stale = False
        self._edits = 0
        self._states: list[Snapshot] = []
        """What the last edit's field was before it, and after each of its steps."""
        self._poll = QTimer(self, singleShot=True)
        self._poll.timeout.connect(self.look)
        self._again = QTimer(self, singleShot=True, interval=_LOOK_AGAIN_MS)
        self._again.timeout.connect(self.look)
        adapter.changed.connect(self._look_twice, Qt.ConnectionType.QueuedConnection)
        host.settings.changed.connect(self._apply_settings)
        host.open(self.target)
        self._apply_settings()

    def start(self) -> None:
        self.running = True
        self.look()

    def stop(self) -> None:
        """Nothing is read until the next `start`."""
        self.running, self._states = False, []
        self._switch(Snapshot(Obstacle.NO_FIELD))
        self.updated.emit()

    def look(self) -> None:
        if not self.running:
            return
        self._stale = self._reading
        self._poll.start((not self.target.secret and self._adapter.poll_ms) or _IDLE_POLL_MS)
        # While one of our menus is open, its field seems to have lost the focus.
        if not self._reading and not self._edits and not QApplication.activePopupWidget():
            self._reading = True
            self.worker.submit(self._reader.read_steadily, self._adopt)

    @property
    def can_take_back(self) -> bool:
        return self._reached() is not None

    def take_back(self) -> None:
        if reached := self._reached():
            self.target.restore(reached, self._states[0])
            self._states = []
            self.updated.emit()

    def _look_twice(self) -> None:
        self.look()
        self._again.start()

    def _reached(self) -> Snapshot | None:
        return next((state for state in self._states[:0:-1] if same_text(self.target.field, state)), None)

    def _apply_settings(self, _changed: object = None) -> None:
        settings = self._host.settings
        self._reader.turned_off = frozenset(map(str, settings[TURNED_OFF]))
        self.target.learns = settings[LEARN_ANYWHERE]
        if not self.target.learns:
            self.target.typed.clear()
        self.look()

    def _adopt(self, now: Snapshot) -> None:
        self._reading = False
        # An edit may have been planned since, which looks again itself.
        if not self.running or self._edits or QApplication.activePopupWidget():
            return
        old = self.target.field
        if now.program and now.obstacle is not Obstacle.OWN_WINDOW:
            self.last = Snapshot(now.obstacle, now.program, now.window)
        if (now.obstacle, now.window, now.field_id) == (old.obstacle, old.window, old.field_id):
            self.target.follow(now)
        else:
            self._switch(now)
        if now != old or now.caret != old.caret:
            self.updated.emit()
        if self._stale:
            self.look()

    def _switch(self, field: Snapshot) -> None:
        self._host.close(self.target)
        self.target.deleteLater()
        self.target = target = FieldTarget(field)
        target.setParent(self)
        target.learns = self._host.settings[LEARN_ANYWHERE]
        target.may_mend = lambda: self._pace.shortest_gap >= _SECONDS_TO_MEND
        target.steps_planned.connect(self._carry_out)
        target.mending_planned.connect(partial(self._carry_out, is_asked_for=False))
        target.key_sent.connect(self._send_key)
        loader = self._host.loader
        if not target.secret and loader.default:
            loader.use(loader.default)
        self._host.open(target)
        self._host.switch_to(target)

    def _carry_out(self, field: Snapshot, steps: Sequence[Step], *, is_asked_for: bool = True) -> None:
        self._states = [field, *(step.result for step in steps)]
        self._edits += 1
        self.worker.submit(partial(self.typist.carry_out, field, steps), partial(self._finish, is_asked_for))

    def _send_key(self, key: Key | str) -> None:
        def send() -> None:
            self._reader.read()  # An adapter types only into the window that it saw last.
            if isinstance(key, str):
                self._adapter.type_text(key)
            else:
                self._adapter.press(key)

        self.worker.submit(send, lambda _: self.look())

    def _finish(self, is_asked_for: bool, outcome: Outcome) -> None:
        self._edits -= 1
        if outcome is not Outcome.DONE:
            self.target.typed.clear()  # It holds words that were never written.
            if is_asked_for or outcome is not Outcome.REFUSED:
                self.failed.emit(outcome)
        self.updated.emit()
        self.look()
