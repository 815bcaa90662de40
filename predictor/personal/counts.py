"""Adds to and takes from the stored counts of one collection: the writer's own words, or a topic.

A collection's clock counts the tokens that it has learnt. A use at time t adds exp(t / MEMORY) to a
word's weight, so recent uses count most and nothing stored ever has to be aged. The stored `heat`
is the log of that sum.
"""

import sqlite3
from collections.abc import Iterable
from math import exp, log, log1p

from predictor.text.tokens import BEGIN, GAP, is_word
from predictor.text.words import fold

MEMORY = 20_000
WRITER = ""
"""The topic name of the writer's own collection."""

Count = tuple[str, str, int, float]
"""Context (empty for a single word), token, uses and heat."""

_MERGE = "uses = max(uses, excluded.uses), heat = max(heat, excluded.heat)"
_ADD = "uses = uses + excluded.uses, heat = add_heat(heat, excluded.heat)"


def add_heat(first: float, second: float) -> float:
    return max(first, second) + log1p(exp(-abs(first - second)))


def context_key(tokens: list[str]) -> str:
    return " ".join(tokens).lower()


def is_clean_context(tokens: list[str]) -> bool:
    """A context stops at the start of its sentence, and at anything that was left out."""
    return GAP not in tokens and BEGIN not in tokens[1:]


class Collection:
    """Use it within one transaction. It is created if it is new."""

    def __init__(self, connection: sqlite3.Connection, topic: str, language: str) -> None:
        self._connection = connection
        connection.create_function("add_heat", 2, add_heat, deterministic=True)
        name = (topic, language)
        connection.execute("INSERT OR IGNORE INTO collections (topic, language) VALUES (?, ?)", name)
        self.id, self.clock = connection.execute(
            "SELECT id, clock FROM collections WHERE topic = ? AND language = ?", name
        ).fetchone()

    def count(self, passages: Iterable[tuple[list[str], int]]) -> None:
        """Each passage is its tokens, and how many of them at the start are only context."""
        uses: dict[tuple[str, str], int] = {}
        for tokens, start in passages:
            for place in range(start, len(tokens)):
                token = tokens[place]
                if token in (BEGIN, GAP):
                    continue
                self.clock += 1
                contexts = (tokens[place - length : place] for length in range(min(place, 2) + 1))
                for context in filter(is_clean_context, contexts):
                    gram = (context_key(context), token)
                    uses[gram] = uses.get(gram, 0) + 1
        now = self.clock / MEMORY
        self.add((context, token, times, now + log(times)) for (context, token), times in uses.items())

    def add(self, counts: Iterable[Count], *, merge: bool = False) -> None:
        """With `merge` the larger count stands, so that adding the same counts again changes nothing."""
        on_conflict = " ON CONFLICT DO UPDATE SET " + (_MERGE if merge else _ADD)
        ordered = sorted(counts)
        words = [
            (self.id, fold(word), word, *rest)
            for context, word, *rest in ordered
            if not context and is_word(word)
        ]
        self._connection.executemany("INSERT INTO words VALUES (?, ?, ?, ?, ?)" + on_conflict, words)
        followers = ((self.id, *count) for count in ordered if count[0])
        self._connection.executemany("INSERT INTO followers VALUES (?, ?, ?, ?, ?)" + on_conflict, followers)
        self._connection.execute(
            "UPDATE collections SET clock = ?2, kinds = (SELECT count(*) FROM words WHERE collection = ?1)"
            " WHERE id = ?1",
            (self.id, self.clock),
        )

    def recase(self, word: str) -> None:
        query = "SELECT word FROM words WHERE collection = ? AND key = ?"
        for (form,) in self._connection.execute(query, (self.id, fold(word))).fetchall():
            if form != word and form.lower() == word.lower():
                taken = self._connection.execute(
                    "DELETE FROM words WHERE (collection, key, word) = (?, ?, ?) RETURNING '', uses, heat",
                    (self.id, fold(form), form),
                ).fetchall()
                taken += self._connection.execute(
                    "DELETE FROM followers WHERE collection = ? AND word = ? RETURNING context, uses, heat",
                    (self.id, form),
                )
                self.add((context, word, uses, heat) for context, uses, heat in taken)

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


def all_collections(connection: sqlite3.Connection) -> list[Collection]:
    names = connection.execute("SELECT topic, language FROM collections").fetchall()
    return [Collection(connection, *name) for name in names]
