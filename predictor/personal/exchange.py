"""The export format: writes the store as JSON, and merges such an export into it."""

import json
import sqlite3
from itertools import starmap
from math import isnan, log
from typing import Any
from unicodedata import normalize

from predictor.errors import ForewordError
from predictor.malformed import require
from predictor.personal.counts import MEMORY, SHARED, UNKNOWN_DOCUMENT, WRITER, Count, WordCollection
from predictor.personal.decisions import WordStatus, decide
from predictor.personal.my_words import LONGEST_SNIPPET, MyWords, checked_word, topic_name
from predictor.personal.schema import drop_version_1_verdicts, version_1_origin
from predictor.personal.snippets import merge_snippets
from predictor.text.language import checked_code
from predictor.translation import tr, tr_plural

FORMAT, VERSION = "foreword-words", 2
_MOST_COLLECTIONS = 500
_MOST_USES, _LONGEST_GRAM = 1 << 40, 1000
# Adding a word by hand gives it heat and no uses.
_SPARE_USES = 100
_COUNTS_AT_ONCE = 200_000


def exported(my_words: MyWords, *, as_list: bool = False) -> bytes:
    """Everything, as JSON; or only the words that are offered, one a line."""
    if as_list:
        blocks = my_words.model.block_list.blocks
        return "".join(
            f"{word}\n"
            for word, _, state in my_words.entries()
            if state == WordStatus.APPROVED or (state == WordStatus.LEARNT and not blocks(word))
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
    columns = f"word, uses, heat, min(origin, {UNKNOWN_DOCUMENT})"
    return connection.execute(
        f"SELECT '', {columns} FROM words WHERE collection = ?1"
        f" UNION ALL SELECT context, {columns} FROM followers WHERE collection = ?1",
        (collection,),
    ).fetchall()


def import_everything(my_words: MyWords, contents: dict[str, Any]) -> str:
    require(contents["format"] == FORMAT)
    if contents["version"] > VERSION:
        raise ForewordError(tr("A newer Foreword exported these words. Upgrade to import them."))
    if len(contents["collections"]) > _MOST_COLLECTIONS:
        raise ForewordError(
            tr("An import may have up to {limit} topics, since each slows typing.", limit=_MOST_COLLECTIONS)
        )
    with my_words.store.changing() as connection:
        blocked = blocked_words(connection)
        for saved, state in contents["decisions"].items():
            word = checked_word(saved)
            overrule = state in (WordStatus.APPROVED, WordStatus.BLOCKED) and word.lower() not in blocked
            decide(connection, word, WordStatus(state), overrule=overrule)
        require(not merge_snippets(connection, contents["snippets"].items()))
        words = sum(_import_collection(connection, saved) for saved in contents["collections"])
        if contents["version"] == 1:
            drop_version_1_verdicts(connection)
    return tr(
        "Imported {words} and {snippets}.",
        words=word_count(words),
        snippets=snippet_count(len(contents["snippets"])),
    )


def word_count(count: int) -> str:
    return tr_plural("{count:,} word", "{count:,} words", count)


def snippet_count(count: int) -> str:
    return tr_plural("{count:,} snippet", "{count:,} snippets", count)


def _import_collection(connection: sqlite3.Connection, saved: dict[str, Any]) -> int:
    topic = WRITER if saved["topic"] == WRITER else topic_name(saved["topic"])
    collection = WordCollection(connection, topic, checked_code(saved["language"]))
    # Both sets of counts are taken to have been made up to now.
    clock = _uses(saved["clock"])
    collection.catch_up(clock)
    now, shift = collection.clock / MEMORY, (collection.clock - clock) / MEMORY

    def checked(context: str, word: str, uses: int, heat: float, origin: int | None = None) -> Count:
        require(len(context + word) <= _LONGEST_GRAM and (context + word).isprintable())
        require(word.split() == [word] and not isnan(heat))
        context, word = normalize("NFC", context), normalize("NFC", word)
        if origin is None:
            origin = version_1_origin(_uses(uses), max(0, min(heat, _MOST_USES)))
        # More heat than its uses can give would put a word first for ever.
        heat = max(0, min(heat + shift, now + log(_uses(uses) + _SPARE_USES)))
        return context, word, _uses(uses), heat, SHARED if origin == SHARED else UNKNOWN_DOCUMENT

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
