"""The file that describes a model folder and vouches for its other files."""

import json
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from predictor.errors import ForewordError, ModelError
from predictor.malformed import MALFORMED, require
from predictor.safety.block_list import check_entries
from predictor.text.language import Language
from predictor.translation import os_reason, tr

FORMAT = "foreword-model"
VERSION = 2
"""Version 1 had no compressed sections, and is read in the same way."""
MANIFEST, BINARY, INDEX = "manifest.json", "model.binary", "index.bin"
READY = ".ready"
"""Holds the files of a finished build until they have all been moved into place."""
_LARGEST_MANIFEST, _LONGEST_NAME = 32 << 20, 200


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
            with current_path(folder, MANIFEST).open("rb") as file:
                fields = json.loads(file.read(_LARGEST_MANIFEST))
            require(fields["format"] == FORMAT)
            if fields["version"] > VERSION:
                raise ModelError(
                    tr(
                        "The model in {folder} was made by a newer Foreword. Upgrade to use it.",
                        folder=folder,
                    )
                )
            manifest = cls(
                name=_as_label(fields["name"]),
                language=Language.from_fields(fields["language"]),
                ngrams=[int(count) for count in fields["ngrams"]],
                quantisation_error=float(fields["quantisation_error"]),
                checksums={name: str(fields["checksums"][name]) for name in (BINARY, INDEX)},
                made_from=dict(fields["made_from"]),
                blocked=[str(entry) for entry in fields.get("blocked", [])],
            )
        except OSError as error:
            raise ModelError(
                tr(
                    "{folder} is not a Foreword model: its {file} cannot be read ({reason}).",
                    folder=folder,
                    file=MANIFEST,
                    reason=os_reason(error),
                )
            ) from error
        except MALFORMED as error:
            raise ModelError(
                tr("The {file} in {folder} is damaged, or is not Foreword's.", file=MANIFEST, folder=folder)
            ) from error
        try:
            check_entries(manifest.blocked)
        except ForewordError as error:
            raise ModelError(
                tr(
                    "The {file} in {folder} cannot be used. {reason}",
                    file=MANIFEST,
                    folder=folder,
                    reason=error,
                )
            ) from error
        return manifest


def checksum(path: Path) -> str:
    crc = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            crc = zlib.crc32(block, crc)
    return f"{crc:08x}"


def _as_label(name: object) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in str(name)[:_LONGEST_NAME])


def current_path(folder: Path, name: str) -> Path:
    waiting = folder / READY / name
    return waiting if waiting.exists() else folder / name
