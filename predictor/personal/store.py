"""The SQLite file that holds everything learnt."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from predictor.errors import ForewordError
from predictor.personal.schema import VERSION, has_every_table, upgrade
from predictor.translation import os_reason, tr

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_SECONDS_TO_WAIT = 60


class StoreError(ForewordError):
    """The learnt words cannot be read or changed."""


class Store:
    """Any thread or process may use it. The file is made by the first change, not by reading."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._setting_aside = threading.Lock()
        self.notice = ""
        """What went wrong with the file, for the user, if anything has."""

    @contextmanager
    def changing(self) -> Iterator[sqlite3.Connection]:
        """One transaction."""
        with self.guarded(), closing(self.connect(create=True)) as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self.guarded(), closing(self.connect()) as connection:
            yield connection

    def identity(self) -> int | None:
        """Changes when the file is made, set aside or replaced."""
        try:
            return self.path.stat().st_ino
        except OSError:
            return None

    def scrub(self) -> None:
        """Rewrites the file and empties its log, so that no trace of what was deleted is left."""
        with self.reading() as connection:
            connection.execute("VACUUM")
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def connect(self, *, create: bool = False) -> sqlite3.Connection:
        """With no file yet, and nothing to write, this gives an empty store in memory."""
        if create and not self.path.exists():
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # SQLite gives its side files the permissions of this one.
            os.close(os.open(self.path, os.O_CREAT | os.O_WRONLY, 0o600))
        place = self.path if self.path.exists() else ":memory:"
        connection = sqlite3.connect(
            place, timeout=_SECONDS_TO_WAIT, isolation_level=None, check_same_thread=False
        )
        try:
            _prepare(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Turns any fault into a `StoreError`, and sets a damaged file aside so that learning can go on."""
        file = self.identity()
        try:
            yield
        except (sqlite3.Error, OSError, StoreError) as error:
            if self._is_damage(error):
                with self._setting_aside:
                    # Another thread or copy may have met the same damage, and made a new file since.
                    if self.identity() == file:
                        self.notice = self._set_aside()
            else:
                self.notice = tr(
                    "The learnt words in {path} cannot be used: {reason}.", path=self.path, reason=error
                )
            raise StoreError(
                self.notice or tr("The file of learnt words was damaged, and has been set aside.")
            ) from error

    def _is_damage(self, error: Exception) -> bool:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code != sqlite3.SQLITE_ERROR:
            return code in _DAMAGE
        # SQLite has one code for a lost table and for a statement that it is too old to run.
        with (
            suppress(sqlite3.Error),
            closing(sqlite3.connect(f"{self.path.absolute().as_uri()}?mode=rw", uri=True)) as connection,
        ):
            return not has_every_table(connection)
        return False

    def _set_aside(self) -> str:
        aside = self.path.with_stem(f"{self.path.stem}-damaged-{time.time_ns() // 1000}")
        try:
            for ending in ("", "-wal", "-shm"):
                with suppress(FileNotFoundError):
                    _move(Path(f"{self.path}{ending}"), f"{aside}{ending}")
        except OSError as error:
            return tr(
                "The learnt words in {path} are damaged, and cannot be moved: {reason}.",
                path=self.path,
                reason=os_reason(error),
            )
        return tr(
            "The file of learnt words was damaged. It was kept as {aside}, and learning starts afresh.",
            aside=aside,
        )


def _move(path: Path, target: str) -> None:
    """Windows moves no file that is open, and another thread may be finding the same damage."""
    for _ in range(50):
        with suppress(PermissionError):
            path.rename(target)
            return
        time.sleep(0.01)
    path.rename(target)


def _prepare(connection: sqlite3.Connection) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise StoreError(tr("a newer Foreword saved them, so upgrade to use them"))
    # Sorting and vacuuming must not leave the writer's words in a temporary file.
    connection.execute("PRAGMA temp_store = MEMORY")
    connection.execute("PRAGMA synchronous = NORMAL")
    connection.execute("PRAGMA cache_size = -32000")
    if version == VERSION:
        return
    deadline = time.monotonic() + _SECONDS_TO_WAIT
    while not _use_log(connection) and time.monotonic() < deadline:
        time.sleep(0.01)
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        upgrade(connection)


def _use_log(connection: sqlite3.Connection) -> bool:
    """With a write-ahead log, readers never wait. SQLite does not itself wait for the lock to start one."""
    try:
        connection.execute("PRAGMA journal_mode = WAL")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True
