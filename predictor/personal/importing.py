"""Imports a file into My Words: an export of Foreword's, a list of words, or Gboard's dictionary."""

import lzma
import zlib
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from predictor.errors import ForewordError
from predictor.malformed import MALFORMED
from predictor.personal.exchange import (
    blocked_words,
    import_everything,
    parsed_export,
    snippet_count,
    word_count,
)
from predictor.personal.my_words import MyWords, checked_word
from predictor.personal.snippets import merge_snippets
from predictor.text.encodings import detect_encoding
from predictor.text.word_lists import gboard_entries, listed_entries
from predictor.translation import os_reason, tr

LARGEST_FILE = 500 << 20
_LARGEST_ZIPPED = 50 << 20
_ZIP_START = b"PK\x03\x04"


def import_file(my_words: MyWords, path: Path) -> str:
    """Adds all of the file, or nothing. Returns a sentence on what was added."""
    try:
        contents = _read(path, my_words.language)
        if isinstance(contents, str):
            return _import_list(my_words, contents, path.name)
        return import_everything(my_words, contents)
    except MALFORMED as error:
        raise ForewordError(
            tr("{name} is damaged, or is not an export of Foreword's.", name=path.name)
        ) from error
    except MemoryError as error:
        raise ForewordError(tr("There is not enough memory to import {name}.", name=path.name)) from error


def _read(path: Path, language: str) -> dict[str, Any] | str:
    """An export's contents, or the text of any other file."""
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise ForewordError(tr("{name} is larger than 500 MB.", name=path.name))
        text = _decoded(_contents(path), language)
    except OSError as error:
        raise ForewordError(
            tr("{name} cannot be read: {reason}.", name=path.name, reason=os_reason(error))
        ) from error
    except (LookupError, ValueError) as error:
        raise ForewordError(tr("{name} is not a text file.", name=path.name)) from error
    export = parsed_export(text)
    return text if export is None else export


def _contents(path: Path) -> bytes:
    """Of the file, or of the one list in it if it is a zip, as Gboard's export is."""
    with path.open("rb") as file:
        if file.read(len(_ZIP_START)) != _ZIP_START:
            file.seek(0)
            return file.read()
    try:
        with ZipFile(path) as archive:
            lists = [name for name in archive.namelist() if _is_list(Path(name))]
            if len(lists) != 1:
                raise ForewordError(
                    tr(
                        "{name} is not a text file, nor a zip with one list in it. Save the list as text.",
                        name=path.name,
                    )
                )
            with archive.open(lists[0]) as member:
                data = member.read(_LARGEST_ZIPPED + 1)
    except (BadZipFile, EOFError, RuntimeError, ValueError, lzma.LZMAError, zlib.error) as error:
        raise ForewordError(
            tr("{name} is a zip that is damaged or has a password.", name=path.name)
        ) from error
    if len(data) > _LARGEST_ZIPPED:
        raise ForewordError(tr("The list in {name} is larger than 50 MB. Unpack it first.", name=path.name))
    return data


def _is_list(member: Path) -> bool:
    """macOS adds a hidden twin of each file to a zip."""
    return member.suffix.lower() in (".txt", ".csv", ".tsv", ".json") and not member.name.startswith(".")


def _decoded(data: bytes, language: str) -> str:
    """A stray byte costs only its own word."""
    return data.decode(detect_encoding(data, [language]) or "", "replace").removeprefix("\ufeff")


def _import_list(my_words: MyWords, text: str, name: str) -> str:
    snippets = [entry for entry in gboard_entries(text, name) or () if entry.shortcut]
    expansions = {entry.text for entry in snippets}
    words, left_out = [], []
    for entry in listed_entries(text, name):
        try:
            words.append(checked_word(entry))
        except ForewordError:
            if entry not in expansions:
                left_out.append(entry)
    if not words and not snippets:
        raise ForewordError(
            tr("{name} has no single words. For running text, use Learn from files.", name=name)
        )
    with my_words.store.reading() as connection:
        blocked = blocked_words(connection)
    words = [word for word in words if word.lower() not in blocked]
    my_words.add(*words)
    added, refused = word_count(len({word.lower() for word in words})), []
    summary = [tr("Added {words}.", words=added)]
    if snippets:
        with my_words.store.changing() as connection:
            refused = merge_snippets(connection, snippets)
        summary = [
            tr(
                "Added {words} and {snippets}.",
                words=added,
                snippets=snippet_count(len(snippets) - len(refused)),
            )
        ]
    if left_out:
        summary.append(
            tr(
                "Left out {count:,} that are not single words, such as “{example}”.",
                count=len(left_out),
                example=left_out[0][:40],
            )
        )
    if refused:
        summary.append(
            tr(
                "Left out {count:,} shortcuts that are not just letters or digits, such as “{example}”.",
                count=len(refused),
                example=refused[0][:40],
            )
        )
    return " ".join(summary)
