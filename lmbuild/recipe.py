"""What to build: the sources, their weights and the settings."""

import tomllib
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar

import regex

from lmbuild.errors import BuildError

ORDERS = range(2, 7)
_T = TypeVar("_T", "Source", "Settings")


@dataclass(frozen=True)
class Source:
    path: Path
    weight: float = 1.0
    """What one sentence of this source counts for."""
    casual: bool = False
    """Unedited text, which is no evidence of how a word is spelt or capitalised."""
    mask: tuple[str, ...] = ()
    """Words to remove from this source, such as a name that it overuses."""
    credit: str = ""

    def __post_init__(self) -> None:
        if not 1e-6 <= self.weight <= 1e6:
            raise BuildError(f"The weight of {self.path} must be between 0.000001 and 1000000.")


@dataclass(frozen=True)
class Settings:
    name: str = ""
    language: str = "en"
    order: int = 4
    vocabulary: int = 0
    """Keep only this many of the commonest words; 0 keeps all."""
    prune: tuple[int, ...] = ()
    """For each order, drop n-grams seen this often or less. The last number serves the higher orders."""
    max_ngrams: int = 0
    """Keep only this many of the most useful n-grams above unigrams; 0 keeps all."""
    quantise: int = 0
    """Bits for each probability and back-off in the binary; 0 stores them exactly."""
    licence: str = ""

    def __post_init__(self) -> None:
        if self.order not in ORDERS:
            raise BuildError(f"The order must be from 2 to 6, not {self.order}.")
        if not regex.fullmatch("[a-z]{2,3}", self.language):
            raise BuildError(f"The language must be a code such as en or de, not {self.language!r}.")
        if min(self.vocabulary, self.max_ngrams, *self.prune) < 0:
            raise BuildError("Limits and pruning thresholds cannot be negative.")
        if len(self.prune) > self.order or list(self.prune) != sorted(self.prune):
            raise BuildError("Give at most one pruning threshold an order, none below the one before it.")
        if self.quantise and not 4 <= self.quantise <= 16:
            raise BuildError("Quantise to between 4 and 16 bits, or give 0 for exact values.")

    def threshold(self, order: int) -> int:
        return self.prune[min(order, len(self.prune)) - 1] if self.prune else 0


@dataclass(frozen=True)
class Recipe:
    sources: tuple[Source, ...]
    settings: Settings = field(default_factory=Settings)


def read_recipe(path: Path, corpus_folder: Path) -> Recipe:
    """Reads a TOML recipe whose source paths are relative to `corpus_folder`."""
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise BuildError(f"{path} is not a recipe in UTF-8 TOML: {error}") from error
    entries = table.pop("source", [])
    if not isinstance(entries, list) or not entries:
        raise BuildError(f"{path} needs at least one [[source]] table.")
    sources = []
    for entry in entries:
        if not isinstance(entry, dict) or not isinstance(entry.get("path"), str):
            raise BuildError(f"Every [[source]] in {path} needs a path.")
        sources.append(_from_table(Source, entry, path, path=corpus_folder / entry.pop("path")))
    return Recipe(tuple(sources), _from_table(Settings, table, path))


def _from_table(kind: type[_T], table: dict[str, Any], recipe: Path, /, **given: Any) -> _T:
    types = {known.name: known.type for known in fields(kind)}
    for key, value in table.items():
        if key not in types:
            raise BuildError(f"{recipe} has an unknown key {key!r}. Known keys: {', '.join(types)}.")
        if not _fits(value, types[key]):
            raise BuildError(f"In {recipe}, {key} cannot be {value!r}.")
        given[key] = tuple(value) if isinstance(value, list) else value
    return kind(**given)


def _fits(value: object, expected: Any) -> bool:
    if getattr(expected, "__origin__", None) is tuple:
        return isinstance(value, list) and all(_fits(item, expected.__args__[0]) for item in value)
    return type(value) is expected or (expected is float and type(value) is int)
