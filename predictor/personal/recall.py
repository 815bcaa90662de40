"""Reads the store for the mixer, a few rows at a time, so that its size slows nothing."""

import sqlite3
import weakref
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from math import exp
from typing import Any

from predictor.personal.counts import MEMORY, SHARED, WRITER, context_key, is_clean_context
from predictor.personal.decisions import DECISION_QUERY, Decision, State, decision_in
from predictor.personal.store import Store, StoreError
from predictor.sources.tally import Followers, Source
from predictor.text.words import fold

# What a use still weighs however long ago it was, where a use just now weighs 1.
_LASTING = 0.05
_MOST_FOLLOWERS = 24
_HABIT_RATE = 1e-5
_CACHED = 1 << 13


class Recall:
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

    def state(self, word: str) -> State | None:
        decision = self.decision(word.lower())
        return decision.state if decision else None

    def has_used(self, word: str) -> bool:
        """Whether the writer, or an active topic, has."""
        return any(any(collection.weights([word, word.lower()])) for collection in self._whole)

    def has_habit(self, pair: list[str]) -> bool:
        return any(collection.has_habit(pair) for collection in self._shared)

    def sources(self, tokens: list[str], *, is_begun: bool) -> list[Source]:
        """Until a word `is_begun`, what only one document has taught is left out."""
        collections = self._whole if is_begun else self._shared
        return [source for collection in collections for source in collection.sources(tokens)]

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
        self.leanings: dict[str, float] = dict(self.rows("SELECT source, leaning FROM leanings"))
        collections = self.rows(
            "SELECT id, topic, clock, kinds FROM collections WHERE active AND kinds AND language = ?",
            self._language,
        )
        self._whole = [_StoredWords(self, *row, only_shared=False) for row in collections]
        self._shared = [_StoredWords(self, *row, only_shared=True) for row in collections]

    def _decision(self, lower: str) -> Decision | None:
        return decision_in(self.rows(DECISION_QUERY, lower))


class _StoredWords:
    """One collection. As a tally, it gives the weights of single words."""

    def __init__(
        self, recall: Recall, id_: int, topic: str, clock: int, kinds: int, *, only_shared: bool
    ) -> None:
        self._rows = recall.rows
        self._id = id_
        self._name = "writer" if topic == WRITER else f"topic {id_}"
        # A topic is a reference text, which the writer has switched on for the sake of its phrases.
        self._is_visible = f"origin = {SHARED}" if only_shared and topic == WRITER else "1"
        self._now = clock / MEMORY
        self.uses, self.kinds = max(clock, kinds), kinds
        self.total = MEMORY * (1 - exp(-self.uses / MEMORY)) + _LASTING * self.uses
        self._weight = lru_cache(_CACHED)(self._read_weight)
        self.heaviest = lru_cache(_CACHED // 4)(self._heaviest)
        self._followers = lru_cache(_CACHED // 4)(self._read_followers)

    def sources(self, tokens: list[str]) -> list[Source]:
        sources = [Source("writer", 1, self, self._name)]
        for length in range(1, min(len(tokens), 2) + 1):
            context = tokens[-length:]
            if not is_clean_context(context) or not (followers := self._followers(context_key(context))):
                break
            sources.append(Source("writer", length + 1, followers, self._name))
        return sources

    def weights(self, words: list[str]) -> Iterable[float]:
        return map(self._weight, words)

    def has_habit(self, pair: list[str]) -> bool:
        """Whether one word has mostly followed these two, and more often than chance would have it."""
        followers = self._followers(context_key(pair))
        return followers is not None and followers.has_favourite and followers.uses > _HABIT_RATE * self.uses

    def _weigh(self, uses: int, heat: float) -> float:
        return exp(min(heat - self._now, 30)) + _LASTING * uses

    def _read_weight(self, word: str) -> float:
        query = "SELECT uses, heat FROM words WHERE collection = ? AND key = ? AND word = ?"
        rows = self._rows(f"{query} AND {self._is_visible}", self._id, fold(word), word)
        return self._weigh(*rows[0]) if rows else 0

    def _heaviest(self, key: str, count: int) -> list[str]:
        if not key:
            # These would be the commonest words of the language, which the model nominates anyway.
            return []
        if len(key) > 1:
            where = "AND key >= ?3 AND key < ?3 || char(1114111) ORDER BY +heat"
        else:
            where = "AND substr(key, 1, 1) = ?3 ORDER BY heat"
        query = f"SELECT word FROM words WHERE collection = ?1 AND {self._is_visible} {where} DESC LIMIT ?2"
        return [word for (word,) in self._rows(query, self._id, count, key)]

    def _read_followers(self, context: str) -> Followers | None:
        query = (
            f"SELECT word, uses, heat, {self._is_visible} FROM followers WHERE collection = ? AND context = ?"
            " ORDER BY heat DESC LIMIT ?"
        )
        rows = self._rows(query, self._id, context, _MOST_FOLLOWERS)
        weights = {word: self._weigh(uses, heat) for word, uses, heat, _ in rows}
        hidden = {word for word, _, _, is_visible in rows if not is_visible}
        return Followers(weights, sum(row[1] for row in rows), hidden) if len(hidden) < len(rows) else None
