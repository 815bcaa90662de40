"""Method calls and signals on D-Bus."""

import socket
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, Message, MessageType, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

FAULTS = (DBusErrorResponse, OSError, KeyError, RuntimeError, ValueError)
"""What a missing bus raises, or a program that has gone, hangs or answers wrongly."""
PROPERTIES = "org.freedesktop.DBus.Properties"
_PATIENCE_SECONDS = 0.5


class Remote(NamedTuple):
    """An object in another program."""

    owner: str
    path: str


DAEMON = Remote("org.freedesktop.DBus", "/org/freedesktop/DBus")


class Bus:
    """A connection for one thread."""

    def __init__(self, address: str = "SESSION", patience: float = _PATIENCE_SECONDS) -> None:
        self.connection = open_dbus_connection(address)
        self._patience = patience
        self._listener: threading.Thread | None = None

    def call(self, remote: Remote, method: str, signature: str | None = None, *arguments: object) -> Any:
        """`method` starts with its interface. A single result comes alone, and not in a tuple."""
        interface, _, name = method.rpartition(".")
        call = new_method_call(DBusAddress(remote.path, remote.owner, interface), name, signature, arguments)
        results = unwrap_msg(self.connection.send_and_get_reply(call, timeout=self._patience))
        return results[0] if len(results) == 1 else results

    def get(self, remote: Remote, name: str) -> Any:
        """A property, whose `name` starts with its interface."""
        interface, _, name = name.rpartition(".")
        return self.call(remote, f"{PROPERTIES}.Get", "ss", interface, name)[1]

    def process_of(self, owner: str) -> int:
        return int(self.call(DAEMON, "org.freedesktop.DBus.GetConnectionUnixProcessID", "s", owner))

    def listen(self, rules: Iterable[MatchRule], handle: Callable[[Message], object]) -> None:
        """Gives the connection over to a thread, which handles the signals that match."""
        for rule in rules:
            self.call(DAEMON, "org.freedesktop.DBus.AddMatch", "s", rule.serialise())
        self._listener = threading.Thread(target=self._receive, args=(handle,), daemon=True)
        self._listener.start()

    def close(self) -> None:
        with suppress(OSError):
            self.connection.sock.shutdown(socket.SHUT_RDWR)
        if self._listener:
            self._listener.join()
        self.connection.close()

    def _receive(self, handle: Callable[[Message], object]) -> None:
        with suppress(OSError):
            while True:
                message = self.connection.receive()
                if message.header.message_type is MessageType.signal:
                    handle(message)
