"""What has been decided about a word, whatever its case."""

import sqlite3
from enum import StrEnum
from typing import NamedTuple

from predictor.loaded_model import LoadedModel


class WordStatus(StrEnum):
    LEARNT = "learnt"
    WAITING = "waiting"
    """It looks like a misspelling, so it is not offered until the writer approves it."""
    APPROVED = "approved"
    """Offered, never underlined, and exempt from the block lists."""
    BLOCKED = "blocked"


class Decision(NamedTuple):
    word: str
    """For an approved word, the case in which it is offered."""
    state: WordStatus


DECISION_QUERY = "SELECT word, state FROM decisions WHERE lower = ?"


def decision_in(rows: list[tuple[str, str]]) -> Decision | None:
    return next((Decision(word, WordStatus(state)) for word, state in rows), None)


def decision_on(connection: sqlite3.Connection, word: str) -> Decision | None:
    return decision_in(connection.execute(DECISION_QUERY, (word.lower(),)).fetchall())


def status_of(word: str, decision: Decision | None, model: LoadedModel) -> WordStatus:
    """The writer's decision stands. Learning's gives way to a model that now knows the word."""
    if decision and decision.state in (WordStatus.APPROVED, WordStatus.BLOCKED):
        return decision.state
    if model.is_known(word):
        return WordStatus.LEARNT
    # That `Sed` was taken for a name says nothing of `sed`.
    if decision and (decision.state == WordStatus.WAITING or decision.word.islower() or not word.islower()):
        return decision.state
    return WordStatus.WAITING if model.is_misspelt(word) else WordStatus.LEARNT


def decide(connection: sqlite3.Connection, word: str, state: WordStatus, *, overrule: bool = True) -> None:
    verb = "REPLACE" if overrule else "IGNORE"
    connection.execute(f"INSERT OR {verb} INTO decisions VALUES (?, ?, ?)", (word.lower(), word, state.value))
