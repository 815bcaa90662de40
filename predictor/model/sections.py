"""Named arrays in one file that can be mapped into memory.

The file is one line of JSON, `[[name, type, length], ...]`, and then the arrays. The line and each
array are padded to a multiple of 8 bytes.
"""

import json
import mmap
from pathlib import Path

import numpy as np


def write_sections(path: Path, sections: dict[str, np.ndarray]) -> None:
    with path.open("wb") as file:
        contents = [[name, array.dtype.str, len(array)] for name, array in sections.items()]
        file.write(json.dumps(contents).encode() + b"\n")
        for array in sections.values():
            file.write(bytes(-file.tell() % 8))
            file.write(np.ascontiguousarray(array).data)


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
