"""Finds corpus files and reads them as text, whatever their compression and encoding."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import IO, Any

import chardet

from lmbuild.errors import BuildError
from lmbuild.output import ARPA, SENTENCES
from lmbuild.progress import Advance
from predictor.model.manifest import BINARY, INDEX, MANIFEST

_BLOCK = 1 << 20
LONGEST_LINE = 64 << 20
_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


class NotTextError(BuildError):
    pass


def corpus_files(path: Path) -> list[Path]:
    """The file itself, or the files anywhere in a folder that are not hidden or part of a model, sorted."""
    if not path.exists():
        raise BuildError(f"{path} does not exist.")
    if not path.is_dir():
        return [path]
    return sorted(
        file
        for file in path.rglob("*")
        if file.is_file()
        and not _is_part_of_model(file)
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    )


def _is_part_of_model(file: Path) -> bool:
    return file.name in (SENTENCES, ARPA, BINARY, INDEX, MANIFEST) and file.with_name(BINARY).exists()


def text_blocks(path: Path, advance: Advance) -> Iterator[str]:
    """About a million characters at a time, in whole lines. `advance` gets the file bytes read."""
    decompress = _DECOMPRESSORS.get(path.suffix.lower(), nullcontext)
    try:
        with path.open("rb") as raw, decompress(raw) as stream:
            encoding = chardet.detect(stream.read(_BLOCK), max_bytes=_BLOCK)["encoding"]
            if encoding is None:
                raise NotTextError(f"{path} is not a text file.")
            stream.seek(0)
            # The tokeniser drops a word with an undecodable byte, so one stray byte stops nothing.
            with io.TextIOWrapper(stream, encoding.replace("ascii", "utf-8"), errors="replace") as text:
                reported = 0
                while block := text.read(_BLOCK):
                    rest_of_line = text.readline(LONGEST_LINE)
                    if len(rest_of_line) == LONGEST_LINE:
                        raise BuildError(f"{path} has a line of over 64 million characters. Break it up.")
                    advance(raw.tell() - reported)
                    reported = raw.tell()
                    yield block + rest_of_line
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise BuildError(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}.") from error
