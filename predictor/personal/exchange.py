"""The export format: writes the store as JSON, and merges such an export into it."""

import json
import sqlite3
from collections.abc import Iterator
from itertools import count, starmap
from math import isnan, log
from typing import Any
from unicodedata import normalize

from predictor.errors import ForewordError
from predictor.malformed import require
from predictor.personal.counts import MEMORY, WRITER, Collection, Count
from predictor.personal.decisions import State, decide
from predictor.personal.my_words import LONGEST_SNIPPET, MyWords, checked_word, put_snippet, topic_name
from predictor.text.language import checked_code
from predictor.text.words import LONGEST_WORD

FORMAT, VERSION = "foreword-words", 1
_MOST_COLLECTIONS = 500
_MOST_USES, _LONGEST_GRAM = 1 << 40, 1000
# Adding a word by hand gives it heat and no uses.
_SPARE_USES = 100
_COUNTS_AT_ONCE = 200_000


def exported(my_words: MyWords, *, as_list: bool = False) -> bytes:
    """Everything, as JSON; or only the words that are offered, one a line."""
    if as_list:
        blocks = my_words.knowledge.block_list.blocks
        return "".join(
            f"{word}\n"
            for word, _, state in my_words.entries()
            if state == State.APPROVED or (state == State.LEARNT and not blocks(word))
        ).encode()
    with my_words.store.reading() as connection:
        connection.execute("BEGIN")
        collections = connection.execute(
            "SELECT id, topic, language, active, clock FROM collections"
        ).fetchall()
        contents = {
            "format": FORMAT,
            "version": VERSION,
            "decisions": dict(connection.execute("SELECT word, state FROM decisions")),
            "snippets": dict(connection.execute("SELECT trigger, text FROM snippets")),
            "collections": [
                {
                    "topic": topic,
                    "language": language,
                    "active": bool(active),
                    "clock": clock,
                    "counts": _counts(connection, id_),
                }
                for id_, topic, language, active, clock in collections
            ],
        }
    return json.dumps(contents, ensure_ascii=False).encode()


def parsed_export(text: str) -> dict[str, Any] | None:
    """None if the text is not meant as an export."""
    # An export with something in front of it must not pass for a list of words.
    if not text.lstrip().startswith("{") and f'"{FORMAT}"' not in text[:1000]:
        return None
    # No count takes under ten characters. Denser lists would only fill the memory.
    require(text.count("[") + text.count("{") <= len(text) // 10 + 10 * LONGEST_SNIPPET)
    return dict(json.loads(text))


def _counts(connection: sqlite3.Connection, collection: int) -> list[Count]:
    return connection.execute(
        "SELECT '', word, uses, heat FROM words WHERE collection = ?1"
        " UNION ALL SELECT context, word, uses, heat FROM followers WHERE collection = ?1",
        (collection,),
    ).fetchall()


def import_everything(my_words: MyWords, contents: dict[str, Any]) -> str:
    require(contents["format"] == FORMAT)
    if contents["version"] > VERSION:
        raise ForewordError("A newer Foreword exported these words. Upgrade to import them.")
    if len(contents["collections"]) > _MOST_COLLECTIONS:
        raise ForewordError(f"An import may have up to {_MOST_COLLECTIONS} topics, since each slows typing.")
    with my_words.store.changing() as connection:
        blocked = blocked_words(connection)
        for saved, state in contents["decisions"].items():
            word = checked_word(saved)
            overrule = state in (State.APPROVED, State.BLOCKED) and word.lower() not in blocked
            decide(connection, word, State(state), overrule=overrule)
        kept = dict(connection.execute("SELECT lower, text FROM snippets"))
        for trigger, text in contents["snippets"].items():
            # A snippet that is already there is never overwritten.
            free = next(name for name in _numbered(trigger) if kept.get(name.lower(), text) == text)
            put_snippet(connection, free, text)
            kept[free.lower()] = text
        words = sum(_import_collection(connection, saved) for saved in contents["collections"])
    return f"Imported {words:,} words and {len(contents['snippets']):,} snippets."


def _numbered(trigger: str) -> Iterator[str]:
    yield trigger
    for number in map(str, count(2)):
        yield trigger[: LONGEST_WORD - len(number)] + number


def _import_collection(connection: sqlite3.Connection, saved: dict[str, Any]) -> int:
    topic = WRITER if saved["topic"] == WRITER else topic_name(saved["topic"])
    collection = Collection(connection, topic, checked_code(saved["language"]))
    # Both sets of counts are taken to have been made up to now.
    clock = _uses(saved["clock"])
    collection.catch_up(clock)
    now, shift = collection.clock / MEMORY, (collection.clock - clock) / MEMORY

    def checked(context: str, word: str, uses: int, heat: float) -> Count:
        require(len(context + word) <= _LONGEST_GRAM and (context + word).isprintable())
        require(word.split() == [word] and not isnan(heat))
        context, word = normalize("NFC", context), normalize("NFC", word)
        # More heat than its uses can give would put a word first for ever.
        return context, word, _uses(uses), max(0, min(heat + shift, now + log(_uses(uses) + _SPARE_USES)))

    counts = saved["counts"]
    for start in range(0, len(counts) + 1, _COUNTS_AT_ONCE):
        collection.add(starmap(checked, counts[start : start + _COUNTS_AT_ONCE]), merge=True)
    is_active = topic == WRITER or bool(saved["active"])
    connection.execute("UPDATE collections SET active = ? WHERE id = ?", (is_active, collection.id))
    return sum(not context for context, *_ in counts)


def blocked_words(connection: sqlite3.Connection) -> set[str]:
    """An import never undoes a block."""
    return {lower for (lower,) in connection.execute("SELECT lower FROM decisions WHERE state = 'blocked'")}


def _uses(value: int) -> int:
    require(type(value) is int and value >= 0)
    return min(value, _MOST_USES)
