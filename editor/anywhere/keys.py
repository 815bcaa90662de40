"""Decides which keys are Foreword's at each moment, and what they do."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from editor.anywhere.adapter import Adapter, Key
from editor.assist.access.options import SCANNING, SELECT_KEY, STEP_KEY
from editor.assist.host import Host
from editor.assist.suggestions.options import CHIP_COUNT
from editor.settings.store import Settings

CORRECT, TAKE_BACK, PAUSE = 7, 8, 9
"""The numbers of their function keys."""


def command_key(number: int, settings: Settings) -> Key:
    """With Shift, if a chip has the plain key."""
    code = Qt.Key(Qt.Key.Key_F1 + number - 1)
    return Key(code, Qt.KeyboardModifier.ShiftModifier) if settings[CHIP_COUNT] >= number else Key(code)


def command_key_name(number: int, settings: Settings) -> str:
    key = command_key(number, settings)
    return QKeySequence(QKeyCombination(key.modifiers, key.code)).toString(
        QKeySequence.SequenceFormat.NativeText
    )


class Keys(QObject):
    def __init__(self, host: Host, adapter: Adapter) -> None:
        super().__init__(host)
        self._host, self._adapter = host, adapter
        self._actions: dict[Key, Callable[[], object]] = {}
        self._switches: set[Key] = set()
        self._claimed: frozenset[Key] = frozenset()
        adapter.hot_key.connect(self._act, Qt.ConnectionType.QueuedConnection)

    def claim(self, commands: dict[int, Callable[[], object]], *, chips: bool, switches: bool) -> None:
        settings = self._host.settings
        self._actions = {command_key(number, settings): action for number, action in commands.items()}
        for slot in range(settings[CHIP_COUNT] * chips):
            key = Key(Qt.Key(Qt.Key.Key_F1 + slot))
            self._actions[key] = partial(self._press_chip_key, key)
        used = {"automatic": [SELECT_KEY], "stepped": [SELECT_KEY, STEP_KEY]}.get(settings[SCANNING], [])
        self._switches = {Key(Qt.Key(settings[switch])) for switch in used if switches}
        if Key(Qt.Key.Key_Return) in self._switches:  # Switch boxes send either Enter key.
            self._switches.add(Key(Qt.Key.Key_Enter))
        if (wanted := frozenset({*self._actions, *self._switches})) != self._claimed:
            self._claimed = wanted
            self._adapter.claim_keys(wanted)

    def _act(self, key: Key, is_down: bool) -> None:
        if key in self._switches:
            QApplication.sendEvent(self._host.window.windowHandle(), _event(key, is_down))
        elif is_down and key in self._actions:
            self._actions[key]()

    def _press_chip_key(self, key: Key) -> None:
        """Through the assistant's own filter, which may speak the chip first."""
        if key_filter := self._host.target.key_filter:
            key_filter(_event(key, True))
            key_filter(_event(key, False))


def _event(key: Key, is_down: bool) -> QKeyEvent:
    return QKeyEvent(QEvent.Type.KeyPress if is_down else QEvent.Type.KeyRelease, key.code, key.modifiers)
