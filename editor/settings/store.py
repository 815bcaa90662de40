"""Typed settings, kept in one file that several running copies can share."""

import json
from collections import deque
from collections.abc import Callable, Container
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QEventLoop, QObject, QSettings, Signal

from predictor.paths import home

FORMAT_VERSION = 1


@dataclass(frozen=True, eq=False)
class Setting[T]:
    """A feature declares its settings as constants. Values are anything that JSON can hold."""

    key: str
    default: T
    allowed: Container[T] | None = None

    def permits(self, value: Any) -> bool:
        return type(value) is type(self.default) and (self.allowed is None or value in self.allowed)


class Settings(QObject):
    """Reads like a dictionary. QSettings locks the file and writes back only the changed keys."""

    changed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._file = QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat, self)
        self.is_new = not self._file.allKeys()
        """Whether no earlier run has stored anything."""
        self._values: dict[str, Any] = {}
        self._writer = ThreadPoolExecutor(1, "settings")  # Each write waits for the disk.
        self._unwritten: deque[tuple[str, str]] = deque()
        self._writing: Future[None] | None = None

    def __getitem__[T](self, setting: Setting[T]) -> T:
        if setting.key not in self._values:
            self._values[setting.key] = self._stored(setting)
        value: T = self._values[setting.key]
        return value

    def __setitem__[T](self, setting: Setting[T], value: T) -> None:
        if value == self[setting] or not setting.permits(value):
            return
        self._values[setting.key] = value
        self._unwritten.append((setting.key, json.dumps(value)))
        self._writing = self._writer.submit(_write, self._file.fileName(), self._unwritten)
        self.changed.emit(setting)

    def latest[T](self, setting: Setting[T]) -> T:
        """The value in the file now, which another running copy may have changed."""
        if self._writing is None or self._writing.done():
            self._file.sync()
            self._values.pop(setting.key, None)
        return self[setting]

    def sync(self) -> None:
        """Waits until every change is in the file."""
        if self._writing:
            self._writing.result()

    def follow(self, apply: Callable[[], None], *watched: Setting[Any]) -> None:
        """Calls `apply` now, and whenever one of the watched settings changes."""
        self.changed.connect(lambda setting: apply() if setting in watched else None)
        apply()

    def _stored[T](self, setting: Setting[T]) -> Any:
        try:
            value = json.loads(str(self._file.value(setting.key, "")))
        except ValueError:
            return setting.default
        return value if setting.permits(value) else setting.default


def _write(path: str, changes: deque[tuple[str, str]]) -> None:
    if not changes:
        return
    loop, file = QEventLoop(), QSettings(path, QSettings.Format.IniFormat)
    file.setValue("version", FORMAT_VERSION)
    while changes:
        file.setValue(*changes.popleft())
    loop.processEvents()  # QSettings then writes by itself. Its `sync` would hold Python's lock meanwhile.
