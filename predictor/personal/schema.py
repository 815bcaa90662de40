"""The word store's tables, which `docs/building/formats.md` describes, and the upgrade of older stores."""

import sqlite3
from math import log

from predictor.personal.counts import MEMORY, SHARED, UNKNOWN_DOCUMENT

VERSION = 3
_VERSION_1 = """
CREATE TABLE collections (
    id INTEGER PRIMARY KEY,
    topic TEXT NOT NULL COLLATE NOCASE,
    language TEXT NOT NULL,
    active INTEGER NOT NULL DEFAULT 1,
    clock INTEGER NOT NULL DEFAULT 0,
    kinds INTEGER NOT NULL DEFAULT 0,
    UNIQUE (topic, language)
);
CREATE TABLE words (
    collection INTEGER NOT NULL, key TEXT NOT NULL, word TEXT NOT NULL,
    uses INTEGER NOT NULL, heat REAL NOT NULL,
    PRIMARY KEY (collection, key, word)
) WITHOUT ROWID;
CREATE INDEX words_by_initial ON words (collection, substr(key, 1, 1), heat);
CREATE TABLE followers (
    collection INTEGER NOT NULL, context TEXT NOT NULL, word TEXT NOT NULL,
    uses INTEGER NOT NULL, heat REAL NOT NULL,
    PRIMARY KEY (collection, context, word)
) WITHOUT ROWID;
CREATE TABLE paragraphs (
    collection INTEGER NOT NULL, digest BLOB NOT NULL, PRIMARY KEY (collection, digest)
) WITHOUT ROWID;
CREATE TABLE decisions (lower TEXT PRIMARY KEY, word TEXT NOT NULL, state TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE snippets (lower TEXT PRIMARY KEY, trigger TEXT NOT NULL, text TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE leanings (source TEXT PRIMARY KEY, leaning REAL NOT NULL) WITHOUT ROWID;
CREATE TABLE switches (name TEXT PRIMARY KEY) WITHOUT ROWID
"""
_VERSION_2 = f"""
DROP INDEX IF EXISTS followers_by_heat;
ALTER TABLE words ADD COLUMN origin INTEGER NOT NULL DEFAULT {UNKNOWN_DOCUMENT};
ALTER TABLE followers ADD COLUMN origin INTEGER NOT NULL DEFAULT {UNKNOWN_DOCUMENT};
UPDATE words SET origin = version_1_origin(uses, heat) WHERE uses > 1;
UPDATE followers SET origin = version_1_origin(uses, heat) WHERE uses > 1;
CREATE INDEX followers_by_heat ON followers (collection, context, heat, word, uses, origin);
CREATE TABLE documents (name INTEGER PRIMARY KEY, origin INTEGER NOT NULL)
"""
_VERSION_3 = """
CREATE TABLE states (
    id INTEGER PRIMARY KEY, model TEXT NOT NULL, origin INTEGER NOT NULL, count INTEGER NOT NULL,
    tokens TEXT NOT NULL, states BLOB NOT NULL
)
"""
_STEPS = (_VERSION_1, _VERSION_2, _VERSION_3)


def upgrade(connection: sqlite3.Connection) -> None:
    """Brings an empty or older store up to date. Use it within one transaction."""
    # Another running copy may have got here first.
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    _run_steps(connection, version, VERSION)
    if version == 1:
        drop_version_1_verdicts(connection)
    connection.execute(f"PRAGMA user_version = {VERSION}")


def has_every_table(connection: sqlite3.Connection) -> bool:
    """Whether a store has all the tables and columns of the version that it claims to be."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    sound = sqlite3.connect(":memory:")
    try:
        _run_steps(sound, 0, version)
        return _columns(sound) <= _columns(connection) if version else not _columns(connection)
    finally:
        sound.close()


def version_1_origin(uses: int, heat: float) -> int:
    """Version 1 did not record documents, so uses on separate occasions stand for separate documents.

    Uses that were all learnt at once have a heat of clock / MEMORY + log(uses), for a whole clock.
    """
    clock = (heat - log(max(uses, 1))) * MEMORY
    return SHARED if uses > 1 and abs(clock - round(clock)) > 1e-6 else UNKNOWN_DOCUMENT


def drop_version_1_verdicts(connection: sqlite3.Connection) -> None:
    """Version 1 had no dictionary, so the words that it took for right are judged again when next met.

    Names stand, as do the terms that a topic has used twice.
    """
    connection.execute(
        "DELETE FROM decisions WHERE state = 'learnt' AND word = lower AND word NOT IN"
        " (SELECT word FROM words JOIN collections ON id = collection WHERE topic != '' AND uses > 1)"
    )


def _run_steps(connection: sqlite3.Connection, start: int, stop: int) -> None:
    connection.create_function("version_1_origin", 2, version_1_origin, deterministic=True)
    for step in _STEPS[start:stop]:
        for statement in step.split(";"):
            connection.execute(statement)


def _columns(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    query = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
    return set(connection.execute(query))
