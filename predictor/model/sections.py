"""Named arrays in one file that can be mapped into memory.

The file is one line of JSON, `[[name, type, length], ...]`, and then the arrays. The line and each
array are padded to a multiple of 8 bytes.
"""

import json
import mmap
from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

import numpy as np

_ROWS_AT_ONCE = 1 << 20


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
        mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    contents = json.loads(mapped.readline())
    offset = mapped.tell()
    sections = {}
    for name, dtype, length in contents:
        offset += -offset % 8
        sections[name] = np.frombuffer(mapped, dtype, length, offset)
        offset += sections[name].nbytes
    return sections
