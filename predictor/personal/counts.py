"""Adds to and takes from the stored counts of one collection: the writer's own words, or a topic.

A collection's clock counts the tokens that it has learnt. A use at time t adds exp(t / MEMORY) to a
word's weight, so recent uses count most and nothing stored ever has to be aged. The stored `heat`
is the log of that sum.

A count's `origin` is the one document that it came from, or `SHARED` once a second has used it too.
Only shared counts are offered unprompted, so that one document's words are not spelt out in another.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from math import exp, log, log1p
from operator import itemgetter

from predictor.text.tokens import BEGIN, GAP, is_word
from predictor.text.words import fold

MEMORY = 20_000
WRITER = ""
"""The topic name of the writer's own collection."""

SHARED, UNKNOWN_DOCUMENT = 0, 1

Count = tuple[str, str, int, float, int]
"""Context (empty for a single word), token, uses, heat and origin."""

_UNCOUNTED = (BEGIN, GAP)
_MERGE = f"""uses = max(uses, excluded.uses), heat = max(heat, excluded.heat),
    origin = CASE excluded.origin WHEN {SHARED} THEN {SHARED} ELSE origin END"""
_ADD = f"""uses = uses + excluded.uses, heat = add_heat(heat, excluded.heat),
    origin = CASE excluded.origin WHEN origin THEN origin ELSE {SHARED} END"""


def add_heat(first: float, second: float) -> float:
    return max(first, second) + log1p(exp(-abs(first - second)))


def context_key(tokens: list[str]) -> str:
    return " ".join(tokens).lower()


def is_clean_context(tokens: list[str]) -> bool:
    """A context stops at the start of its sentence, and at anything that was left out."""
    return GAP not in tokens and BEGIN not in tokens[1:]


def _grams(tokens: list[str], start: int) -> Iterator[tuple[str, str]]:
    """Each token from `start` on, with the key of every clean context of up to two tokens."""
    one = two = ""
    for place, token in enumerate(tokens):
        if place >= start and token not in _UNCOUNTED:
            yield "", token
            if one:
                yield one, token
            if two:
                yield two, token
        lower = "" if token == GAP else token.lower()
        one, two = lower, f"{one} {lower}" if one and token not in _UNCOUNTED else ""


class WordCollection:
    """Use it within one transaction. It is created if it is new."""

    def __init__(self, connection: sqlite3.Connection, topic: str, language: str) -> None:
        self._connection = connection
        connection.create_function("add_heat", 2, add_heat, deterministic=True)
        name = (topic, language)
        connection.execute("INSERT OR IGNORE INTO collections (topic, language) VALUES (?, ?)", name)
        self.id, self.clock = connection.execute(
            "SELECT id, clock FROM collections WHERE topic = ? AND language = ?", name
        ).fetchone()

    def count(self, passages: Iterable[tuple[list[str], int]], origin: int) -> None:
        """Each passage is its tokens, and how many of them at the start are only context."""
        uses: Counter[tuple[str, str]] = Counter()
        for tokens, start in passages:
            self.clock += sum(token not in _UNCOUNTED for token in tokens[start:])
            uses.update(_grams(tokens, start))
        now = self.clock / MEMORY
        self.add(
            (context, token, times, now + log(times), origin) for (context, token), times in uses.items()
        )

    def add(self, counts: Iterable[Count], *, merge: bool = False) -> None:
        """With `merge` the larger count stands, so that adding the same counts again changes nothing."""
        insert = "INSERT INTO {} VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (collection, {}, word) DO UPDATE SET "
        insert += _MERGE if merge else _ADD
        # In the order of the table, rows that go to one page arrive together.
        ordered = sorted(counts, key=itemgetter(0))
        words = [
            (self.id, fold(word), word, *rest)
            for context, word, *rest in ordered
            if not context and is_word(word)
        ]
        self._connection.executemany(insert.format("words", "key"), words)
        followers = ((self.id, *count) for count in ordered if count[0])
        self._connection.executemany(insert.format("followers", "context"), followers)
        self._connection.execute(
            "UPDATE collections SET clock = ?2, kinds = (SELECT count(*) FROM words WHERE collection = ?1)"
            " WHERE id = ?1",
            (self.id, self.clock),
        )

    def catch_up(self, clock: int) -> None:
        """Moves the clock on, if it is behind, without ageing anything."""
        if clock > self.clock:
            for table in ("words", "followers"):
                self._connection.execute(
                    f"UPDATE {table} SET heat = heat + ? WHERE collection = ?",
                    ((clock - self.clock) / MEMORY, self.id),
                )
            self.clock = clock

    def recase(self, words: Iterable[str], is_spared: Callable[[str, str], bool]) -> None:
        """Moves the counts of each word's other cases to this one, in one pass however many there are."""
        chosen = {word.lower(): word for word in words}
        query = "SELECT word FROM words WHERE collection = ? AND key = ?"
        moves = {
            form: word
            for lower, word in chosen.items()
            for (form,) in self._connection.execute(query, (self.id, fold(word)))
            if form != word and form.lower() == lower and not is_spared(form, word)
        }
        if not moves:
            return
        taken: list[Count] = []
        values = (self.id, json.dumps(list(moves)))
        for table, context in (("words", "''"), ("followers", "context")):
            rows = f"FROM {table} WHERE collection = ? AND word IN (SELECT value FROM json_each(?))"
            found = self._connection.execute(f"SELECT {context}, word, uses, heat, origin {rows}", values)
            taken += ((before, moves[form], uses, heat, origin) for before, form, uses, heat, origin in found)
            self._connection.execute(f"DELETE {rows}", values)
        self.add(taken)

    def forget(self, lowered: set[str]) -> None:
        self._connection.create_function(
            "is_forgotten", 1, lambda text: not lowered.isdisjoint(text.lower().split())
        )
        for table, text in (("words", "word"), ("followers", "context || ' ' || word")):
            self._connection.execute(
                f"DELETE FROM {table} WHERE collection = ? AND is_forgotten({text})", (self.id,)
            )
        self.add([])

    def is_new(self, digest: bytes) -> bool:
        """Whether a paragraph is met for the first time. From now on it is not."""
        return bool(
            self._connection.execute(
                "INSERT OR IGNORE INTO paragraphs VALUES (?, ?)", (self.id, digest)
            ).rowcount
        )

    def delete(self) -> None:
        for table in ("words", "followers", "paragraphs"):
            self._connection.execute(f"DELETE FROM {table} WHERE collection = ?", (self.id,))
        self._connection.execute("DELETE FROM collections WHERE id = ?", (self.id,))
        self._connection.execute("DELETE FROM leanings WHERE source GLOB ?", (f"topic {self.id} *",))
        # The decisions that learning made are of no use once their words are gone.
        self._connection.create_function("lower_case", 1, str.lower)
        self._connection.execute(
            "DELETE FROM decisions WHERE state IN ('learnt', 'waiting')"
            " AND lower NOT IN (SELECT lower_case(word) FROM words)"
        )


def all_collections(connection: sqlite3.Connection) -> list[WordCollection]:
    names = connection.execute("SELECT topic, language FROM collections").fetchall()
    return [WordCollection(connection, *name) for name in names]
