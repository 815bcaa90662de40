"""Named arrays in one file that can be mapped into memory.

The file is one line of JSON, `[[name, type, length], ...]`, and then the arrays. The line and each
array are padded to a multiple of 8 bytes. A section whose name ends in `.z` is compressed with zlib.
"""

import json
import mmap
import re
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

import numpy as np

from predictor.malformed import require
from predictor.model.catalog import is_shipped

_ROWS_AT_ONCE = 1 << 20
_LONGEST_HEADING = 1 << 16
_LARGEST_HELD = 500_000_000
_COMPRESSED, _MOST_EXPANSION = ".z", 20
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
        require(isinstance(name, str) and _NUMBER_TYPE.fullmatch(dtype) and length >= 0)
        offset += -offset % 8
        array = np.frombuffer(data, dtype, length, offset)
        offset += array.nbytes
        sections[name.removesuffix(_COMPRESSED)] = _expanded(array) if name.endswith(_COMPRESSED) else array
    return sections


def words_in(section: np.ndarray) -> tuple[str, ...]:
    """A tuple of strings, unlike a list, is not walked by the garbage collector, which stops every thread."""
    return tuple(str(section.data, "utf-8").split())


def compressed(name: str, section: np.ndarray) -> tuple[str, np.ndarray]:
    """A section of bytes under its new name, unless it would be no smaller, or would look like a bomb."""
    packed = np.frombuffer(zlib.compress(section.data), np.uint8)
    is_usable = len(packed) < len(section) <= _MOST_EXPANSION * len(packed)
    return (name + _COMPRESSED, packed) if is_usable else (name, section)


def _expanded(packed: np.ndarray) -> np.ndarray:
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(packed.data, _MOST_EXPANSION * packed.nbytes + 1)
    except zlib.error as error:
        raise ValueError(error) from error
    require(stream.eof)
    return np.frombuffer(data, np.uint8)


def is_held_in_memory(path: Path) -> bool:
    """Whether to read a model's file whole. Writing over a mapped one would crash the program.

    A shipped one is as safe as the program's own libraries, and mapping it starts sooner.
    """
    return not is_shipped(path) and path.stat().st_size <= _LARGEST_HELD
