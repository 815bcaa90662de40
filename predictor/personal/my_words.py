"""What the writer can see and change of the store."""

import sqlite3
import unicodedata
from collections.abc import Callable, Iterable
from math import log
from typing import NamedTuple

from predictor.errors import ForewordError
from predictor.loaded_model import LoadedModel
from predictor.personal.counts import MEMORY, SHARED, WRITER, WordCollection, all_collections
from predictor.personal.decisions import Decision, WordStatus, decide, status_of
from predictor.personal.states import forget_states
from predictor.personal.store import Store
from predictor.text.tokens import is_word
from predictor.text.words import LONGEST_WORD, WORD, fold, straighten
from predictor.translation import tr

LONGEST_SNIPPET = 100_000
LONGEST_TOPIC_NAME = 100
# An added word starts with the weight of this many uses.
_HEAD_START = 3


class Entry(NamedTuple):
    """One row of My Words."""

    word: str
    uses: int
    state: WordStatus


class Topic(NamedTuple):
    name: str
    words: int
    active: bool


class MyWords:
    """Any thread may use it, but changes can take a while. Faults are raised as `ForewordError`."""

    def __init__(self, store: Store, model: LoadedModel) -> None:
        self.store = store
        self.model = model
        self.language = model.language.code

    def entries(self) -> list[Entry]:
        """The writer's words, and every word decided on, in alphabetical order."""
        with self.store.reading() as connection:
            decisions = {
                lower: Decision(word, WordStatus(state))
                for lower, word, state in connection.execute("SELECT * FROM decisions")
            }
            used = connection.execute(
                "SELECT word, uses FROM words JOIN collections ON id = collection"
                " WHERE topic = ? AND language = ? ORDER BY uses",
                (WRITER, self.language),
            ).fetchall()
        listed = {
            lower: (word, 0) for lower, (word, state) in decisions.items() if state != WordStatus.LEARNT
        }
        for word, uses in used:
            listed[word.lower()] = (word, uses + listed.get(word.lower(), (word, 0))[1])
        entries = (
            Entry(word, uses, status_of(word, decisions.get(lower), self.model))
            for lower, (word, uses) in listed.items()
        )
        return sorted(entries, key=lambda entry: f"{fold(entry.word)} {entry.word}")

    def add(self, *words: str) -> None:
        """Approves the words in this case. That allows a blocked word, and recases a learnt one unless
        its other case is an ordinary word."""
        self._approve(words, self.model.is_other_word)

    def change_case(self, word: str) -> None:
        self._approve([word], lambda _form, _word: False)

    def _approve(self, words: Iterable[str], is_spared: Callable[[str, str], bool]) -> None:
        checked = [checked_word(word) for word in words]
        with self.store.changing() as connection:
            writer = WordCollection(connection, WRITER, self.language)
            for word in checked:
                decide(connection, word, WordStatus.APPROVED)
            for collection in all_collections(connection):
                collection.recase(checked, is_spared)
            writer.add(("", word, 0, writer.clock / MEMORY + log(_HEAD_START), SHARED) for word in checked)

    def block(self, *words: str) -> None:
        checked = [checked_word(word) for word in words]
        with self.store.changing() as connection:
            for word in checked:
                decide(connection, word, WordStatus.BLOCKED)

    def forget(self, *words: str) -> None:
        """Removes the words from the file: their counts, what followed them, and any decision."""
        lowered = {straighten(word).lower() + ending for word in words for ending in ("", "'s")}
        with self.store.changing() as connection:
            connection.executemany("DELETE FROM decisions WHERE lower = ?", zip(lowered))
            for collection in all_collections(connection):
                collection.forget(lowered)
            forget_states(connection, lowered)
        self.store.scrub()

    def erase(self) -> None:
        """Removes all words, topics and snippets, in every language. A pause stays on."""
        with self.store.changing() as connection:
            for table in (
                "collections",
                "words",
                "followers",
                "paragraphs",
                "documents",
                "decisions",
                "snippets",
                "leanings",
                "states",
            ):
                connection.execute(f"DELETE FROM {table}")
        self.store.scrub()
        for damaged in self.store.path.parent.glob(f"{self.store.path.stem}-damaged-*"):
            damaged.unlink()

    @property
    def paused(self) -> bool:
        with self.store.reading() as connection:
            return connection.execute("SELECT 1 FROM switches WHERE name = 'paused'").fetchone() is not None

    @paused.setter
    def paused(self, paused: bool) -> None:
        change = (
            "INSERT OR IGNORE INTO switches VALUES ('paused')"
            if paused
            else "DELETE FROM switches WHERE name = 'paused'"
        )
        with self.store.changing() as connection:
            connection.execute(change)

    def topics(self) -> list[Topic]:
        query = (
            "SELECT topic, clock, active FROM collections WHERE topic != ? AND language = ? ORDER BY topic"
        )
        with self.store.reading() as connection:
            rows = connection.execute(query, (WRITER, self.language))
            return [Topic(name, words, bool(active)) for name, words, active in rows]

    def switch_topic(self, name: str, *, active: bool) -> None:
        with self.store.changing() as connection:
            connection.execute(
                "UPDATE collections SET active = ? WHERE topic = ? AND language = ?",
                (active, topic_name(name), self.language),
            )

    def delete_topic(self, name: str) -> None:
        with self.store.changing() as connection:
            WordCollection(connection, topic_name(name), self.language).delete()
        self.store.scrub()

    def snippets(self) -> dict[str, str]:
        """The text of each, by its trigger."""
        with self.store.reading() as connection:
            return dict(connection.execute("SELECT trigger, text FROM snippets ORDER BY lower"))

    def set_snippet(self, trigger: str, text: str) -> None:
        with self.store.changing() as connection:
            put_snippet(connection, trigger, text)

    def delete_snippet(self, trigger: str) -> None:
        with self.store.changing() as connection:
            connection.execute("DELETE FROM snippets WHERE lower = ?", (straighten(trigger).lower(),))
        self.store.scrub()


def put_snippet(connection: sqlite3.Connection, trigger: str, text: str) -> None:
    trigger = straighten(trigger.strip())
    if not WORD.fullmatch(trigger) or len(trigger) > LONGEST_WORD:
        raise ForewordError(
            tr("A trigger is up to {limit} letters or digits, with no spaces or symbols.", limit=LONGEST_WORD)
        )
    if not text.strip() or len(text) > LONGEST_SNIPPET:
        raise ForewordError(tr("A snippet is from 1 to {limit:,} characters long.", limit=LONGEST_SNIPPET))
    text = text.replace("\r\n", "\n").encode(errors="replace").decode()
    connection.execute("INSERT OR REPLACE INTO snippets VALUES (?, ?, ?)", (trigger.lower(), trigger, text))


def checked_word(text: str) -> str:
    word = unicodedata.normalize("NFC", straighten(text.strip()))
    if not is_word(word) or len(word) > LONGEST_WORD:
        shown = "".join(letter if letter.isprintable() else " " for letter in text[:LONGEST_WORD])
        raise ForewordError(
            tr(
                "“{shown}” is not one word of up to {limit} letters. For other text, add a snippet.",
                shown=shown,
                limit=LONGEST_WORD,
            )
        )
    return word


def topic_name(text: str) -> str:
    name = " ".join(text.split())
    if not 0 < len(name) <= LONGEST_TOPIC_NAME or not name.isprintable():
        raise ForewordError(tr("A topic needs a name of up to {limit} characters.", limit=LONGEST_TOPIC_NAME))
    return name
