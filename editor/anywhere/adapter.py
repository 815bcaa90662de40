"""All that differs between systems. `tests/editor/anywhere/contract.py` holds each adapter to it."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from editor.anywhere.snapshot import Obstacle, Snapshot

Gate = Callable[[str], Obstacle | None]
"""Given a program's name, says why it must not be read, if so."""


class Key(NamedTuple):
    """As in Qt, Control stands for Command on macOS."""

    code: Qt.Key
    modifiers: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier


class Adapter(QObject):
    """Reads and types in other programs. This base stands for a desktop where that cannot be done.

    It never records keys and never uses the clipboard. Its signals may come from any thread.
    """

    changed = Signal()
    """The focus, the caret or the text may have changed."""
    hot_key = Signal(object, bool)
    """A claimed `Key` went down (True) or up. Holding it repeats nothing."""

    poll_ms = 0
    """Where `changed` misses some changes: how often to read a field that has the focus."""

    # Called on the UI thread. None of these may wait for another program.

    def obstacle(self) -> Obstacle | None:
        """What stands in the way in every program. It is asked again until there is nothing."""
        return Obstacle.UNSUPPORTED_DESKTOP

    def request_permission(self) -> None:
        """Opens the system's own prompt or settings, for `Obstacle.NO_PERMISSION`."""

    def start(self) -> None:
        """Called once there is no obstacle. `changed` is sent from now on."""

    def stop(self) -> None:
        """Releases the keys and all else. An adapter is not started twice."""

    def claim_keys(self, keys: frozenset[Key]) -> None:
        """From now on these keys, and no others, send `hot_key` and do not reach the focused program."""

    def keep_from_focus(self, window: QWidget) -> None:
        """Does what Qt's flags leave undone for a window on top that a click never activates."""

    def starts_at_login(self) -> bool:
        return False

    def set_start_at_login(self, command: list[str] | None) -> None:
        """None turns it off. May raise OSError."""

    # Called on one worker thread, always the same. These may wait, for about half a second at most.

    def snapshot(self, gate: Gate) -> Snapshot:
        """Asks `gate`, and checks the field's kind, before it reads any text. It never raises."""
        return Snapshot(Obstacle.UNSUPPORTED_DESKTOP)

    def type_text(self, text: str) -> None:
        """Types one line exactly, whatever the layout, Caps Lock and the keys that are held."""

    def press(self, key: Key, times: int = 1) -> None:
        """Presses and releases an editing key or a shortcut. What is typed or pressed is never a hot key."""

    def step_aside(self) -> None:
        """The writer has turned suggestions off. The next snapshot ends this."""

    def activate(self, window: Hashable) -> None:
        """Brings the window of an earlier snapshot to the front. The caller checks that it came."""
