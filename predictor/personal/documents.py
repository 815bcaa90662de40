"""Tells one document from another, however often it is saved, renamed or opened again."""

import os
import sqlite3
from collections.abc import Sequence
from hashlib import blake2b
from uuid import uuid4


def new_name() -> str:
    """For a document that has no file."""
    return uuid4().hex


def origin_of(connection: sqlite3.Connection, names: Sequence[str]) -> int:
    """The number for the document that has had these names, oldest first. Only their hashes are stored."""
    first, *later = map(_hashed, names)
    (origin,) = connection.execute("SELECT origin FROM documents WHERE name = ?", (first,)).fetchone() or (
        first,
    )
    connection.executemany(
        "INSERT OR REPLACE INTO documents VALUES (?, ?)", ((name, origin) for name in later)
    )
    return int(origin)


def _hashed(name: str) -> int:
    # A file has one name, however its path is written.
    name = os.path.normcase(os.path.realpath(name)) if os.path.isabs(name) else name  # noqa: PTH117
    return int.from_bytes(blake2b(name.encode(errors="surrogatepass"), digest_size=6).digest())
