"""Reads a txt, md, docx or HTML file as paragraphs, one a line."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from lmbuild.inputs.decoding import BLOCK, Note, decompressed, text_blocks
from lmbuild.inputs.files import CorpusFile
from lmbuild.inputs.markdown import without_code
from lmbuild.inputs.web_pages import PAGE_START, page_paragraphs
from lmbuild.inputs.word_documents import word_paragraphs
from lmbuild.inputs.wrapping import unwrapped
from lmbuild.progress import Advance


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
        yield from extent.counting(_in_blocks(word_paragraphs(io.BytesIO(data), str(file))))
        return
    rest = extent.counting(file_lines(file, advance, note, extent))
    first = next(rest, "")
    blocks = chain([first], rest)
    if file.format in ("html", "htm", "xhtml") or PAGE_START.match(first):
        yield from _in_blocks(page_paragraphs(blocks))
    elif first:
        yield from unwrapped(without_code(blocks) if file.format in ("md", "markdown") else blocks)


def file_lines(file: CorpusFile, advance: Advance, note: Note, extent: Extent | None = None) -> Iterator[str]:
    """Blocks of lines just as they stand. `advance` gets the file bytes read."""
    with file.open() as raw:
        stream = decompressed(raw)
        reported = 0
        for block in text_blocks(stream, str(file), note, file.languages):
            if file.size:
                advance(raw.tell() - reported)
                reported = raw.tell()
            elif extent:
                extent.bytes += len(block.encode())
            yield block
        if extent and file.size:
            extent.bytes += stream.tell()


def _in_blocks(lines: Iterable[str]) -> Iterator[str]:
    block = ""
    for line in lines:
        block += line + "\n"
        if len(block) > BLOCK:
            yield block
            block = ""
    yield block
