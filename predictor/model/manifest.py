"""The file that describes a model folder and vouches for its other files."""

import json
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from predictor.errors import ModelError
from predictor.text.language import Language

FORMAT = "foreword-model"
VERSION = 1
MANIFEST, BINARY, INDEX = "manifest.json", "model.binary", "index.bin"
READY = ".ready"
"""Holds the files of a finished build until they have all been moved into place."""


@dataclass(frozen=True)
class Manifest:
    name: str
    language: Language
    ngrams: list[int]
    """How many there are of each order."""
    quantisation_error: float
    """The most by which a word's log10 probability differs between the binary and the ARPA file."""
    checksums: dict[str, str]
    made_from: dict[str, Any]
    blocked: list[str] = field(default_factory=list)
    """The builder's own block list, which applies beside the language's."""

    def write(self, folder: Path) -> None:
        fields = {"format": FORMAT, "version": VERSION, **vars(self), "language": self.language.to_fields()}
        text = json.dumps(fields, indent=2, ensure_ascii=False) + "\n"
        (folder / MANIFEST).write_bytes(text.encode(errors="replace"))

    @classmethod
    def read(cls, folder: Path) -> Self:
        try:
            fields = json.loads(_current(folder, MANIFEST).read_bytes())
            if fields["format"] != FORMAT:
                raise ValueError
            if fields["version"] > VERSION:
                raise ModelError(f"The model in {folder} was made by a newer Foreword. Upgrade to use it.")
            return cls(
                name=str(fields["name"]),
                language=Language.from_fields(fields["language"]),
                ngrams=[int(count) for count in fields["ngrams"]],
                quantisation_error=float(fields["quantisation_error"]),
                checksums={name: str(fields["checksums"][name]) for name in (BINARY, INDEX)},
                made_from=dict(fields["made_from"]),
                blocked=[str(entry) for entry in fields.get("blocked", [])],
            )
        except OSError as error:
            raise ModelError(
                f"{folder} is not a Foreword model: its {MANIFEST} cannot be read ({error.strerror})."
            ) from error
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
            raise ModelError(f"The {MANIFEST} in {folder} is damaged, or is not Foreword's.") from error

    def verified(self, folder: Path, name: str) -> Path:
        """The path of a file that is known to be whole. KenLM would crash on a damaged one."""
        path = _current(folder, name)
        try:
            if checksum(path) == self.checksums[name]:
                return path
            fault = "is cut short or damaged"
        except OSError as error:
            fault = f"cannot be read ({error.strerror})"
        raise ModelError(f"In the model {folder}, {name} {fault}. Build or install the model again.")


def checksum(path: Path) -> str:
    crc = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            crc = zlib.crc32(block, crc)
    return f"{crc:08x}"


def _current(folder: Path, name: str) -> Path:
    waiting = folder / READY / name
    return waiting if waiting.exists() else folder / name
