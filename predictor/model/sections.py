"""Named arrays in one file that can be mapped into memory.

The file is one line of JSON, `[[name, type, length], ...]`, and then the arrays. The line and each
array are padded to a multiple of 8 bytes.
"""

import json
import mmap
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

import numpy as np

from predictor.malformed import require
from predictor.model.catalog import is_shipped

_ROWS_AT_ONCE = 1 << 20
_LONGEST_HEADING = 1 << 16
_LARGEST_HELD = 500_000_000
_NUMBER_TYPE = re.compile(r"[<|][iuf][1248]")


class Rows(Protocol):
    """An array, or something larger that gives one for a slice. That must not be changed in place."""

    def __len__(self) -> int: ...
    def __getitem__(self, rows: slice, /) -> np.ndarray: ...


def write_sections(path: Path, sections: Mapping[str, Rows]) -> None:
    with path.open("wb") as file:
        contents = [[name, array[:0].dtype.str, len(array)] for name, array in sections.items()]
        file.write(json.dumps(contents).encode() + b"\n")
        for array in sections.values():
            file.write(bytes(-file.tell() % 8))
            for start in range(0, len(array), _ROWS_AT_ONCE):
                file.write(np.ascontiguousarray(array[start : start + _ROWS_AT_ONCE]).data)


def map_sections(path: Path) -> dict[str, np.ndarray]:
    with path.open("rb") as file:
        contents, offset = json.loads(file.readline(_LONGEST_HEADING)), file.tell()
        file.seek(0)
        data = (
            file.read() if is_held_in_memory(path) else mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        )
    sections = {}
    for name, dtype, length in contents:
        require(_NUMBER_TYPE.fullmatch(dtype) and length >= 0)
        offset += -offset % 8
        sections[name] = np.frombuffer(data, dtype, length, offset)
        offset += sections[name].nbytes
    return sections


def is_held_in_memory(path: Path) -> bool:
    """Whether to read a model's file whole. Writing over a mapped one would crash the program.

    A shipped one is as safe as the program's own libraries, and mapping it starts sooner.
    """
    return not is_shipped(path) and path.stat().st_size <= _LARGEST_HELD
