"""A language's phrases by category: those that it starts with, until the writer has edited them."""

import json
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from editor.files import disk
from editor.files.limits import FileError
from predictor.paths import RESOURCES, home
from predictor.translation import os_reason, tr

FORMAT_VERSION = 1
_FOLDER = "phrases"
MOST_CATEGORIES, MOST_PHRASES = 50, 500
"""The second is for each category."""


@dataclass
class Category:
    name: str
    phrases: list[str]


def load(code: str) -> list[Category]:
    """Raises `FileError` rather than fall back, so that a save never replaces what could not be read."""
    path = _stored(code)
    if not disk.stamp(path):
        return starting_phrases(code)
    try:
        stored = json.loads(disk.read(path))
        if stored["version"] > FORMAT_VERSION:
            raise FileError(tr("A later version of Foreword saved them."))
        return _categories(stored)
    except (FileError, ValueError, LookupError, TypeError, RecursionError) as error:
        reason = error if isinstance(error, FileError) else tr("The file is damaged.")
        message = tr("Your phrases in {path} cannot be read. {reason}", path=path, reason=reason)
        raise FileError(message) from None


def save(code: str, categories: list[Category]) -> None:
    if len(categories) > MOST_CATEGORIES or any(len(each.phrases) > MOST_PHRASES for each in categories):
        limits = {"categories": MOST_CATEGORIES, "phrases": MOST_PHRASES}
        raise FileError(tr("There is room for {categories} categories of {phrases} phrases.", **limits))
    path, stored = _stored(code), {"version": FORMAT_VERSION, "categories": list(map(vars, categories))}
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"{os_reason(error)}.") from None
    disk.write(path, json.dumps(stored, ensure_ascii=False, indent=1).encode(errors="replace"), private=True)


def edited() -> list[Path]:
    """The files of the languages whose phrases the writer has changed."""
    return list((home() / _FOLDER).glob("*.json"))


def erase() -> None:
    """Every language goes back to its starting phrases."""
    try:
        for path in edited():
            path.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(tr("Your phrases were not erased. {reason}.", reason=os_reason(error))) from None


def starting_phrases(code: str) -> list[Category]:
    return _categories(_shipped(code))


def sample_sentence(code: str) -> str:
    """For trying a voice."""
    return str(_shipped(code)["sample"])


def _stored(code: str) -> Path:
    return home() / _FOLDER / f"{code}.json"


def _shipped(code: str) -> dict[str, Any]:
    path = RESOURCES / "phrases" / f"{code}.toml"
    return tomllib.loads((path if path.is_file() else path.with_stem("en")).read_text(encoding="utf-8"))


def _categories(table: dict[str, Any]) -> list[Category]:
    categories = [Category(entry["name"], entry["phrases"]) for entry in table["categories"]]
    for each in categories:
        texts = [each.name, *each.phrases]
        if not isinstance(each.phrases, list) or not all(isinstance(text, str) for text in texts):
            raise TypeError
    return categories
