"""One window for each user and personal folder: a later start hands its files to the running one."""

import hashlib
import json
import os
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDir, QLockFile, QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from predictor.model.catalog import installed_models
from predictor.paths import home

_PATIENCE_SECONDS = 10
"""For a copy that is still starting or quitting. After that, a window of one's own is better than none."""
_RETRY_SECONDS = 0.05
_RECEIVED = b"ok\n"
_ANYWHERE = "anywhere"
Handler = Callable[[list[Path], str], object]


class SingleInstance(QObject):
    anywhere_requested = Signal()
    """A later start had `--anywhere`."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        user = os.getuid() if hasattr(os, "getuid") else Path.home()
        key = hashlib.sha256(os.fsencode(f"{user}\0{os.path.realpath(home())}")).hexdigest()
        # Not in the personal folder, which may be full or read-only, or too deep for a socket's name.
        runtime = os.environ.get("XDG_RUNTIME_DIR", "")
        folder = Path(runtime if runtime and os.access(runtime, os.W_OK) else QDir.tempPath())
        self._path = folder / f"foreword-{key[:16]}"
        self._name = self._path.name if sys.platform == "win32" else str(self._path)
        self._lock = QLockFile(f"{self._path}.lock")
        # Only the system's lock on the file then counts, and that ends with its process.
        self._lock.setStaleLockTime(1)
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)

    def hand_over(self, files: Sequence[Path], model: str, *, anywhere: bool = False) -> bool:
        """Says whether a running copy took them. If there is none, this one becomes it."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not self._lock.tryLock(0):
            is_held = self._lock.error() == QLockFile.LockError.LockFailedError
            if not is_held or _is_anothers(Path(self._lock.fileName())) or time.monotonic() > deadline:
                return False
            if self._send(_request(files, model, anywhere), deadline):
                return True
            time.sleep(_RETRY_SECONDS)
        return False

    def listen(self, handler: Handler) -> None:
        """From now on, `handler` gets the files and the model of each later start."""
        if self._lock.isLocked():
            self._server.newConnection.connect(partial(self._accept, handler))
            QLocalServer.removeServer(self._name)  # A crash leaves it behind.
            self._server.listen(self._name)

    def stop_listening(self) -> None:
        """A later start then waits for `release`, and so finds the session and the kept text."""
        self._server.close()

    def release(self) -> None:
        self._lock.unlock()

    def _send(self, request: bytes, deadline: float) -> bool:
        if _is_anothers(self._path):
            return False
        socket, ms_left = QLocalSocket(), max(1, round(1000 * (deadline - time.monotonic())))
        socket.connectToServer(self._name)
        if not socket.waitForConnected(ms_left):
            return False
        socket.write(request)
        socket.waitForBytesWritten(ms_left)
        return socket.bytesAvailable() > 0 or socket.waitForReadyRead(ms_left)

    def _accept(self, handler: Handler) -> None:
        while socket := self._server.nextPendingConnection():
            socket.disconnected.connect(socket.deleteLater)
            socket.readyRead.connect(partial(self._receive, socket, handler))
            self._receive(socket, handler)

    def _receive(self, socket: QLocalSocket, handler: Handler) -> None:
        if not socket.canReadLine():
            return
        try:
            names, model, *flags = json.loads(bytes(socket.readLine().data()))
            files = list(map(Path, names))
        except ValueError, TypeError:
            socket.abort()
            return
        socket.write(_RECEIVED)
        socket.flush()
        if files or _ANYWHERE not in flags:
            handler(files, str(model))
        if _ANYWHERE in flags:
            self.anywhere_requested.emit()


def _request(files: Sequence[Path], model: str, anywhere: bool) -> bytes:
    """Paths are absolute, since the running copy has a working folder of its own."""
    if model and model not in installed_models() and Path(model).is_dir():
        model = str(Path(model).absolute())
    # JSON's escapes also carry names that are not UTF-8.
    return (
        json.dumps([[str(file.absolute()) for file in files], model, *[_ANYWHERE] * anywhere]).encode()
        + b"\n"
    )


def _is_anothers(path: Path) -> bool:
    """In a shared temporary folder, another user could take the name to learn which files are opened."""
    if sys.platform != "win32":
        with suppress(OSError):
            return path.lstat().st_uid != os.getuid()
    return False
