"""Reads the word store a few rows at a time, so that its size slows nothing."""

import sqlite3
import weakref
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from predictor.personal.decisions import DECISION_QUERY, Decision, WordStatus, decision_in
from predictor.personal.store import Store, StoreError
from predictor.text.words import fold

_CACHED = 1 << 13


class ActiveCollection(NamedTuple):
    id: int
    topic: str
    clock: int
    kinds: int


class PersonalReader:
    """For one thread. If the store fails, it answers as an empty one would, and the store says why."""

    def __init__(self, store: Store | None, language: str) -> None:
        self._store = store
        self._language = language
        self._connection: sqlite3.Connection | None = None
        self._file: int | None = None
        self._version: object = None
        self._start_afresh()

    def refresh(self) -> bool:
        """Catches up with changes by any thread or process. Returns whether there were any."""
        if self._store is None:
            return False
        file = self._store.identity()
        if file != self._file:
            self._file = file
            self._disconnect()
            with suppress(StoreError), self._store.guarded():
                self._connection = self._store.connect()
                self._close = weakref.finalize(self, self._connection.close)
        version = (file, self.rows("PRAGMA data_version")) if self._connection else None
        if version == self._version:
            return False
        self._version = version
        self._start_afresh()
        return True

    def status(self, word: str) -> WordStatus | None:
        decision = self.decision(word.lower())
        return decision.state if decision else None

    def has_used(self, word: str) -> bool:
        """Whether the writer, or an active topic, has."""
        query = "SELECT 1 FROM words WHERE collection = ? AND key = ? AND word IN (?, ?)"
        return any(self.rows(query, each.id, fold(word), word, word.lower()) for each in self.collections)

    def rows(self, query: str, *values: object) -> list[Any]:
        if self._store and self._connection:
            try:
                return self._connection.execute(query, values).fetchall()
            except sqlite3.Error:
                self._disconnect()
                with suppress(StoreError), self._store.guarded():
                    raise
        return []

    def _disconnect(self) -> None:
        if self._connection:
            self._close()
            self._connection = None

    def _start_afresh(self) -> None:
        self.decision = lru_cache(_CACHED)(self._decision)
        self.snippets: dict[str, str] = dict(self.rows("SELECT lower, text FROM snippets"))
        self.biases: dict[str, float] = dict(self.rows("SELECT source, leaning FROM leanings"))
        query = "SELECT id, topic, clock, kinds FROM collections WHERE active AND kinds AND language = ?"
        self.collections = [ActiveCollection(*row) for row in self.rows(query, self._language)]

    def _decision(self, lower: str) -> Decision | None:
        return decision_in(self.rows(DECISION_QUERY, lower))
