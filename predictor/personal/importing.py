"""Imports a file into My Words: an export of Foreword's, or a list of words."""

from pathlib import Path
from typing import Any

import chardet

from predictor.errors import ForewordError
from predictor.malformed import MALFORMED
from predictor.personal.exchange import blocked_words, import_everything, parsed_export
from predictor.personal.my_words import MyWords, checked_word
from predictor.text.word_lists import listed_entries

LARGEST_FILE = 500 << 20
# A short list has too few letters to tell the old encodings apart, so the language narrows them.
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_ENCODINGS = dict.fromkeys(("de", "en", "fi", "fr"), (*_UNICODE, "cp1252", "cp1251", "koi8-r"))


def import_file(my_words: MyWords, path: Path) -> str:
    """Adds all of the file, or nothing. Returns a sentence on what was added."""
    try:
        contents = _read(path, my_words.language)
        if isinstance(contents, str):
            return _import_list(my_words, contents, path.name)
        return import_everything(my_words, contents)
    except MALFORMED as error:
        raise ForewordError(f"{path.name} is damaged, or is not an export of Foreword's.") from error
    except MemoryError as error:
        raise ForewordError(f"There is not enough memory to import {path.name}.") from error


def _read(path: Path, language: str) -> dict[str, Any] | str:
    """An export's contents, or the text of any other file."""
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise ForewordError(f"{path.name} is larger than 500 MB.")
        text = _decoded(path.read_bytes(), language)
    except OSError as error:
        raise ForewordError(f"{path.name} cannot be read: {error.strerror}.") from error
    except (LookupError, ValueError) as error:
        raise ForewordError(f"{path.name} is not a text file.") from error
    export = parsed_export(text)
    return text if export is None else export


def _decoded(data: bytes, language: str) -> str:
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS.get(language))
    return data.decode(found["encoding"] or "")


def _import_list(my_words: MyWords, text: str, name: str) -> str:
    words, left_out = [], []
    for entry in listed_entries(text, name):
        try:
            words.append(checked_word(entry))
        except ForewordError:
            left_out.append(entry)
    if not words:
        raise ForewordError(f"{name} has no single words. For running text, use Learn from files.")
    with my_words.store.reading() as connection:
        blocked = blocked_words(connection)
    words = [word for word in words if word.lower() not in blocked]
    my_words.add(*words)
    skipped = (
        f" Left out {len(left_out):,} that are not single words, such as “{left_out[0][:40]}”."
        if left_out
        else ""
    )
    return f"Added {len({word.lower() for word in words}):,} words.{skipped}"
