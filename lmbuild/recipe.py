"""What to build: the sources, their weights and the settings."""

import re
import tomllib
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, get_args, get_origin

from lmbuild.errors import BuildError
from predictor.model.limits import ORDERS, QUANTISED_BITS
from predictor.safety.block_list import check_entries
from predictor.text.language import checked_code

DEFAULT_MEMORY = 2 * 10**9
LEAST_MEMORY = 300 * 10**6
_LARGEST_RECIPE, _MOST_DOTS = 2_000_000, 10_000
_NUMBER = r"\s*+(\d{1,9}(?:\.\d+)?)%?\s*+"


@dataclass(frozen=True)
class Source:
    """One body of text, and how to treat it."""

    path: Path
    weight: float = 1.0
    """What one sentence of this source counts for."""
    casual: bool = False
    """Unedited text, which is no evidence of how a word is spelt or capitalised."""
    reference: bool = False
    """Its names are real. Beside such a source, a name that only one other has must be in a dictionary."""
    mask: tuple[str, ...] = ()
    """Words to remove from this source, such as a name that it overuses."""
    repeats: bool = False
    """Keep sentences that came before, since how often a greeting is used is worth knowing."""
    skip_lines: int = 0
    """Leave out this many lines at the start, as running text to fit the mixing weights on."""
    beside_recipe: bool = False
    """Whether the recipe gave the path from its own folder, and not from the corpus's."""
    credit: str = ""

    def __post_init__(self) -> None:
        if self.skip_lines < 0:
            raise BuildError(f"The lines to skip in {self.path} cannot be negative.")
        if not 1e-6 <= self.weight <= 1e6:
            raise BuildError(f"The weight of {self.path} must be between 0.000001 and 1000000.")


@dataclass(frozen=True)
class BuildSettings:
    name: str = ""
    language: str = "en"
    order: int = 4
    vocabulary: int = 0
    """Keep only this many of the commonest words; 0 keeps all."""
    coverage: float = 0
    """Keep only the commonest words that make up this percentage of the text; 0 keeps all."""
    prune: tuple[int, ...] = ()
    """For each order, drop n-grams seen this often or less. The last number serves the higher orders."""
    max_ngrams: int = 0
    """Keep only this many of the most useful n-grams above unigrams; 0 keeps all."""
    max_size: float = 0
    """In MB, for the files that prediction needs; 0 sets no limit."""
    quantise: int = 0
    """Bits for each probability and back-off in the binary; 0 stores them exactly."""
    recurrent: float = 0
    """Millions of tokens for a recurrent model to train on; 0 makes none."""
    recurrent_from: str = ""
    """A model whose recurrent part is taken over, which spares the training."""
    word_lists: tuple[str, ...] = ()
    """Files or globs of right words. The model gains those that the corpus lacks."""
    spell_checkers: tuple[str, ...] = ()
    """Enchant's names for installed dictionaries, such as `de_DE`. They only judge the corpus's words."""
    word_formation: bool = False
    """Learn which endings and compounds the spelling checkers accept, and so know new ones."""
    spelling_from: str = ""
    """A model that judges the corpus's words, and whose words the new model gains."""
    dictionary_credit: str = ""
    sensitive: float = 100
    """The percentage of the uses of sensitive and obscene words to keep, which ranks them down."""
    mask_names: bool = False
    """Remove the names that follow a title or a sign-off."""
    sample: float = 100
    """The percentage of lines to use."""
    split: str = ""
    """The shares of the train, dev and test parts, such as `80/10/10`. With none, all is trained on."""
    seed: int = 0
    mix: str = ""
    """Each source's share of the counts, such as `blogs=30,news=50,twitter=20`."""
    blocked: tuple[str, ...] = ()
    licence: str = ""

    def __post_init__(self) -> None:
        if self.order not in ORDERS:
            raise BuildError(f"The order must be from 2 to 6, not {self.order}.")
        try:
            checked_code(self.language)
        except ValueError as error:
            raise BuildError(str(error)) from error
        if min(self.vocabulary, self.max_ngrams, *self.prune) < 0:
            raise BuildError("Limits and pruning thresholds cannot be negative.")
        if len(self.prune) > self.order or list(self.prune) != sorted(self.prune):
            raise BuildError("Give at most one pruning threshold an order, none below the one before it.")
        if self.quantise and self.quantise not in QUANTISED_BITS:
            raise BuildError("Quantise to between 4 and 16 bits, or give 0 for exact values.")
        if not (0 < self.sample <= 100 and 0 <= self.coverage <= 100):
            raise BuildError("The sample and the coverage are percentages, above 0 and up to 100.")
        if not 0 < self.sensitive <= 100:
            raise BuildError("The share of sensitive words to keep is a percentage, above 0 and up to 100.")
        if self.word_formation and not self.spell_checkers:
            raise BuildError("Learning word formation needs a spelling checker. Name one in spell_checkers.")
        if self.recurrent and self.recurrent_from:
            raise BuildError("A recurrent model is either trained or taken from another model, not both.")
        if not 0 <= self.max_size < 1e9:
            raise BuildError(f"The size must be a number of MB, not {self.max_size}.")
        if not 0 <= self.recurrent <= 10_000:
            raise BuildError(f"Train the recurrent model on 0 to 10000 million tokens, not {self.recurrent}.")
        if not 0 <= self.seed < 2**63:
            raise BuildError(
                f"The seed must be a whole number from 0, of at most 18 digits, not {self.seed}."
            )
        check_entries(self.blocked)
        self.split_shares()
        self.mix_shares()

    def split_shares(self) -> tuple[float, ...]:
        """Two shares are those of train and test."""
        found = re.fullmatch(f"{_NUMBER}(?:[/,:]{_NUMBER})?[/,:]{_NUMBER}", self.split)
        if self.split and not (found and float(found[1])):
            raise BuildError(f"Give the split as train/dev/test, such as 80/10/10, not {self.split!r}.")
        return tuple(map(float, found.groups(0))) if found else ()

    def mix_shares(self) -> dict[str, float]:
        entries = [entry.rpartition("=") for entry in self.mix.split(",") if entry]
        given = ((name.strip(), re.fullmatch(_NUMBER, share)) for name, _, share in entries)
        shares = {name: float(found[1]) for name, found in given if name and found and float(found[1])}
        if len(shares) < len(entries):
            raise BuildError(f"Give the mix as shares above 0, such as blogs=30,news=70, not {self.mix!r}.")
        return shares

    def threshold(self, order: int) -> int:
        return self.prune[min(order, len(self.prune)) - 1] if self.prune else 0


BUILD_DEFAULTS = BuildSettings(quantise=8)


@dataclass(frozen=True)
class Recipe:
    sources: tuple[Source, ...]
    settings: BuildSettings = field(default_factory=BuildSettings)
    divisible: bool = False
    """Whether the files in a folder, zip or glob count as sources of their own."""


def read_recipe(path: Path, corpus_folder: Path) -> Recipe:
    """Reads a TOML recipe whose source paths are relative to `corpus_folder`."""
    with path.open("rb") as file:
        data = file.read(_LARGEST_RECIPE + 1)
    # The time to read a dotted key grows with the square of its length.
    if len(data) > _LARGEST_RECIPE or data.count(b".") > _MOST_DOTS:
        raise BuildError(f"{path} is too large for a recipe. Is it the right file?")
    try:
        table = tomllib.loads(data.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise BuildError(f"{path} is not a recipe in UTF-8 TOML: {error}") from error
    entries = table.pop("source", [])
    if not isinstance(entries, list) or not entries:
        raise BuildError(f"{path} needs at least one [[source]] table.")
    sources = []
    for entry in entries:
        if not isinstance(entry, dict) or not isinstance(entry.get("path"), str):
            raise BuildError(f"Every [[source]] in {path} needs a path.")
        folder = path.parent if entry.get("beside_recipe") else corpus_folder
        sources.append(_from_table(Source, entry, path, path=folder / entry.pop("path")))
    return Recipe(tuple(sources), _from_table(BuildSettings, table, path, **vars(BUILD_DEFAULTS)))


def _from_table[T: (Source, BuildSettings)](
    kind: type[T], table: dict[str, Any], recipe: Path, /, **given: Any
) -> T:
    types = {known.name: known.type for known in fields(kind)}
    for key, value in table.items():
        if key not in types:
            raise BuildError(f"{recipe} has an unknown key {key!r}. Known keys: {', '.join(types)}.")
        if not _fits(value, types[key]):
            raise BuildError(f"In {recipe}, {key} must be {_described(types[key])}, not {value!r}.")
        given[key] = tuple(value) if isinstance(value, list) else value
    return kind(**given)


def _described(expected: Any) -> str:
    if get_origin(expected) is tuple:
        return f"a list, with each item {_described(get_args(expected)[0])}"
    return {str: "text in quotes", int: "a whole number", float: "a number", bool: "true or false"}[expected]


def _fits(value: object, expected: Any) -> bool:
    if get_origin(expected) is tuple:
        return isinstance(value, list) and all(_fits(item, get_args(expected)[0]) for item in value)
    return type(value) is expected or (expected is float and type(value) is int)
