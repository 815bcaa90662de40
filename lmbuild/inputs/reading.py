"""Reads a txt, md or docx file as paragraphs, one a line."""

import io
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from zipfile import BadZipFile

from lmbuild.inputs.decoding import BLOCK, Note, NotTextError, decompressed, text_blocks
from lmbuild.inputs.files import CorpusFile
from lmbuild.inputs.wrapping import unwrapped
from lmbuild.progress import Advance

_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n)(?:.*\n){0,100}?---\n")
_FENCE = re.compile(r" {0,3}(```+|~~~+)[^`]*")


@dataclass
class Extent:
    """What a file holds before any cleaning, added up as it is read."""

    bytes: int = 0
    """Uncompressed."""
    lines: int = 0
    characters: int = 0
    longest_line: int = 0

    def counting(self, blocks: Iterable[str]) -> Iterator[str]:
        for block in blocks:
            lengths = list(map(len, block.split("\n")[:-1]))
            self.lines += len(lengths)
            self.characters += sum(lengths)
            self.longest_line = max([self.longest_line, *lengths])
            yield block


def document_text(path: Path) -> Iterator[str]:
    """Blocks of whole paragraphs. Raises a `ForewordError` that says why, if the file cannot be read."""
    return paragraphs(CorpusFile.at(path.absolute()), Extent(), lambda _: None, lambda _: None)


def paragraphs(file: CorpusFile, extent: Extent, advance: Advance, note: Note) -> Iterator[str]:
    if file.format == "docx":
        with file.open() as stream:
            data = decompressed(stream).read()
        extent.bytes += len(data)
        advance(file.size)
        return extent.counting(_word_paragraphs(io.BytesIO(data), str(file)))
    blocks = extent.counting(file_lines(file, advance, note, extent))
    return unwrapped(_without_code(blocks) if file.format in ("md", "markdown") else blocks)


def file_lines(file: CorpusFile, advance: Advance, note: Note, extent: Extent | None = None) -> Iterator[str]:
    """Blocks of lines just as they stand. `advance` gets the file bytes read."""
    with file.open() as raw:
        stream = decompressed(raw)
        reported = 0
        for block in text_blocks(stream, str(file), note):
            if file.size:
                advance(raw.tell() - reported)
                reported = raw.tell()
            elif extent:
                extent.bytes += len(block.encode())
            yield block
        if extent and file.size:
            extent.bytes += stream.tell()


def _without_code(blocks: Iterable[str]) -> Iterator[str]:
    fence = ""
    for number, block in enumerate(blocks):
        kept = []
        for line in (block if number else _FRONT_MATTER.sub("", block)).split("\n")[:-1]:
            found = _FENCE.fullmatch(line)
            if found and found[1].startswith(fence):
                fence = "" if fence else found[1]
            kept.append("\n" if found or fence else line + "\n")
        yield "".join(kept)


def _word_paragraphs(stream: IO[bytes], name: str) -> Iterator[str]:
    import docx  # Slow to load, and seldom needed.

    try:
        body = docx.Document(stream).element.body
    except (BadZipFile, KeyError, ValueError, SyntaxError, EOFError, zlib.error) as error:
        raise NotTextError(f"{name} is damaged, has a password, or is not a Word document.") from error
    block = ""
    # Unlike `Document.paragraphs`, this reaches into tables, form fields and tracked insertions.
    for paragraph in body.xpath(".//w:p"):
        runs = paragraph.xpath(".//w:r[not(ancestor::w:moveFrom)]")
        # A text box has paragraphs of its own within this one.
        block += (
            "".join(run.text for run in runs if next(run.iterancestors(paragraph.tag)) is paragraph) + "\n"
        )
        if len(block) > BLOCK:
            yield block
            block = ""
    yield block
