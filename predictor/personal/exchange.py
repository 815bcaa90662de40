"""Exports the store to a file, and imports such a file or a plain list of words."""

import csv
import io
import json
import sqlite3
from math import isfinite
from pathlib import Path
from typing import Any

import chardet

from predictor.errors import ForewordError
from predictor.personal.counts import MEMORY, WRITER, Collection, Count
from predictor.personal.decisions import State, decide
from predictor.personal.my_words import MyWords, checked_word, put_snippet, topic_name

FORMAT, VERSION = "foreword-words", 1
LARGEST_FILE = 500 << 20
_MOST_USES = 1 << 40


def exported(my_words: MyWords, *, as_list: bool = False) -> bytes:
    """Everything, as JSON; or only the words that are offered, one a line."""
    if as_list:
        offered = (entry for entry in my_words.entries() if entry.state in (State.LEARNT, State.APPROVED))
        return "".join(f"{entry.word}\n" for entry in offered).encode()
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


def import_file(my_words: MyWords, path: Path) -> str:
    """Adds all of the file, or nothing. Returns a sentence on what was added."""
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise ForewordError(f"{path.name} is larger than 500 MB.")
        data = path.read_bytes()
        text = data.decode(chardet.detect(data, max_bytes=len(data) + 1)["encoding"] or "")
    except OSError as error:
        raise ForewordError(f"{path.name} cannot be read: {error.strerror}.") from error
    except (LookupError, ValueError) as error:
        raise ForewordError(f"{path.name} is not a text file.") from error
    if not text.lstrip().startswith("{"):
        return _import_list(my_words, text, path.name)
    try:
        return _import_everything(my_words, json.loads(text))
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise ForewordError(f"{path.name} is damaged, or is not an export of Foreword's.") from error


def _counts(connection: sqlite3.Connection, collection: int) -> list[Count]:
    return connection.execute(
        "SELECT '', word, uses, heat FROM words WHERE collection = ?1"
        " UNION ALL SELECT context, word, uses, heat FROM followers WHERE collection = ?1",
        (collection,),
    ).fetchall()


def _import_list(my_words: MyWords, text: str, name: str) -> str:
    """Takes every cell that is a word, so the separator, quoting and any column of counts do not matter."""
    words, left_out = [], []
    try:
        rows = list(csv.reader(io.StringIO(text.translate(str.maketrans(";\t|", ",,,")), newline="")))
    except csv.Error as error:
        raise ForewordError(f"{name} is not a list of words, one a line.") from error
    for cell in (cell.strip() for row in rows for cell in row):
        if any(map(str.isalpha, cell)):
            try:
                words.append(checked_word(cell))
            except ForewordError:
                left_out.append(cell)
    if not words:
        raise ForewordError(f"{name} has no single words. For running text, use Learn from files.")
    my_words.add(*words)
    skipped = (
        f" Left out {len(left_out):,} that are not single words, such as “{left_out[0][:40]}”."
        if left_out
        else ""
    )
    return f"Added {len({word.lower() for word in words}):,} words.{skipped}"


def _import_everything(my_words: MyWords, contents: dict[str, Any]) -> str:
    if contents["format"] != FORMAT:
        raise ValueError
    if contents["version"] > VERSION:
        raise ForewordError("A newer Foreword exported these words. Upgrade to import them.")
    words = 0
    with my_words.store.changing() as connection:
        for word, state in contents["decisions"].items():
            decide(
                connection,
                checked_word(word),
                State(state),
                overrule=state in (State.APPROVED, State.BLOCKED),
            )
        kept = dict(connection.execute("SELECT lower, text FROM snippets"))
        for trigger, text in contents["snippets"].items():
            # A snippet that is already there is never overwritten.
            while kept.get(trigger.lower(), text) != text:
                trigger += "2"
            put_snippet(connection, trigger, text)
        for saved in contents["collections"]:
            topic = WRITER if saved["topic"] == WRITER else topic_name(saved["topic"])
            collection = Collection(connection, topic, str(saved["language"]))
            clock = _uses(saved["clock"])
            # Both sets of counts are taken to have been made up to now.
            shift = max(collection.clock - clock, 0) / MEMORY
            collection.clock = max(collection.clock, clock)
            counts = [_checked_count(shift, *count) for count in saved["counts"]]
            collection.add(counts, merge=True)
            connection.execute(
                "UPDATE collections SET active = ? WHERE id = ?",
                (topic == WRITER or bool(saved["active"]), collection.id),
            )
            words += sum(not context for context, *_ in counts)
    return f"Imported {words:,} words and {len(contents['snippets']):,} snippets."


def _checked_count(shift: float, context: str, word: str, uses: int, heat: float) -> Count:
    if not (context + word).isprintable() or word.split() != [word] or not isfinite(heat):
        raise ValueError
    return context, word, _uses(uses), heat + shift


def _uses(value: object) -> int:
    if type(value) is not int or not 0 <= value < _MOST_USES:
        raise ValueError
    return value
