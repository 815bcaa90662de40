"""The neural model's lasting memory: its hidden state before each word and mark that the writer wrote.

A row is one passage, read with nothing before it. So a word has left no trace outside the rows that list it.
"""

import json
import sqlite3
from collections.abc import Callable, Iterator, Set
from typing import Any, NamedTuple

import numpy as np

from predictor.text.words import WORD

WIDTH = 192
"""How many numbers of a state are kept. They are mixed at random, and more find no better neighbours."""
MOST_STATES = 25_000
_LARGEST = 127


class StatePassage(NamedTuple):
    origin: int
    """The document that it came from."""
    tokens: list[str]
    states: np.ndarray
    """A row for each token."""


def stored_passages(rows: Callable[..., list[Any]], model: str) -> Iterator[StatePassage]:
    """`rows` runs a query. SQLite does not notice damage within a row, so one that has any is passed over."""
    query = "SELECT origin, CAST(tokens AS BLOB), CAST(states AS BLOB) FROM states WHERE model = ?"
    for origin, text, states in rows(query, model):
        if states and len(states) == WIDTH * len(tokens := _tokens_in(text)):
            yield StatePassage(origin, tokens, np.frombuffer(states, np.int8).reshape(-1, WIDTH))


def shortened(states: np.ndarray) -> np.ndarray:
    """A state as it is stored. Its numbers have a root mean square of 1."""
    scaled: np.ndarray = np.clip(np.rint(states[..., :WIDTH] * _LARGEST / 4), -_LARGEST, _LARGEST)
    return scaled.astype(np.int8)


def add_states(connection: sqlite3.Connection, model: str, passage: StatePassage) -> None:
    """Drops another model's states, which mean nothing to this one, and the oldest beyond the limit."""
    # Sorted, the tokens do not spell out the text.
    order = sorted(range(len(passage.tokens)), key=passage.tokens.__getitem__)
    connection.execute("DELETE FROM states WHERE model != ?", (model,))
    connection.execute(
        "INSERT INTO states (model, origin, count, tokens, states) VALUES (?, ?, ?, ?, ?)",
        (
            model,
            passage.origin,
            len(order),
            " ".join(passage.tokens[place] for place in order),
            shortened(passage.states[order]).tobytes(),
        ),
    )
    connection.execute(
        "DELETE FROM states WHERE id IN"
        " (SELECT id FROM (SELECT id, sum(count) OVER (ORDER BY id DESC) AS newer FROM states)"
        " WHERE newer > ?)",
        (MOST_STATES,),
    )


def forget_states(connection: sqlite3.Connection, lowered: Set[str]) -> None:
    """Every state after a word holds something of it, so its passages go whole."""
    parts = {part for word in lowered for part in WORD.findall(word)}
    rows = connection.execute("SELECT id, CAST(tokens AS BLOB) FROM states")
    ids = [id_ for id_, text in rows if not parts.isdisjoint(map(str.lower, _tokens_in(text)))]
    connection.execute("DELETE FROM states WHERE id IN (SELECT value FROM json_each(?))", (json.dumps(ids),))


def _tokens_in(text: bytes | None) -> list[str]:
    return (text or b"").decode(errors="replace").split()
