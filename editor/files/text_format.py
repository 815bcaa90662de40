"""How a file spells its text, so that saving changes only what was edited."""

import io
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from editor.files.batches import CHARACTERS
from editor.files.encodings import ENCODINGS, detect_encoding
from editor.files.limits import FileError, check_paragraphs
from editor.files.line_ends import LineEnds, split_lines

_BOM = "\ufeff"


class UnencodableError(FileError):
    """The text has a character that the file's encoding lacks."""


@dataclass(frozen=True)
class TextFormat:
    encoding: str = "utf_8"
    bom: bool = False
    line_ends: LineEnds = field(default_factory=lambda: LineEnds(os.linesep))
    spellings: Mapping[bytes, bytes] = field(default_factory=dict)
    """Some East Asian encodings have two codes for a character: our bytes for a line, and the file's."""

    @property
    def name(self) -> str:
        return ENCODINGS.get(self.encoding, self.encoding) + (" with BOM" if self.bom else "")

    def encode(self, lines: Sequence[str]) -> bytes:
        data = b"".join(map(self._encode, chain([_BOM * self.bom], self.line_ends.joined(lines))))
        if self.spellings:
            return b"".join(self.spellings.get(line, line) for line in data.splitlines(keepends=True))
        return data

    def _encode(self, text: str) -> bytes:
        data = text.encode(self.encoding, "replace")
        # Reading it back also catches the look-alikes that some codecs substitute silently.
        if (written := data.decode(self.encoding)) != text:
            lost = next(ours for ours, theirs in zip(text, written + "\0", strict=False) if ours != theirs)
            raise UnencodableError(f"{self.name} has no character “{lost}” (U+{ord(lost):04X}).")
        return data


def decode(data: bytes, encoding: str | None = None) -> tuple[list[str], TextFormat]:
    """The lines of a file and its format. The encoding is detected unless one is given."""
    encoding = encoding or detect_encoding(data)
    parts = list(_decoded(data, encoding))
    if any("\0" in part for part in parts):
        raise FileError("It holds NUL bytes, so it is a binary file and not plain text.")
    spellings = {}
    if not encoding.startswith("utf") and (ours := b"".join(part.encode(encoding) for part in parts)) != data:
        pairs = zip(ours.splitlines(keepends=True), data.splitlines(keepends=True), strict=True)
        spellings = {line: original for line, original in pairs if line != original}
    lines, line_ends = split_lines([parts[0].removeprefix(_BOM), *parts[1:]], os.linesep)
    check_paragraphs(lines)
    return lines, TextFormat(encoding, parts[0].startswith(_BOM), line_ends, spellings)


def _decoded(data: bytes, encoding: str) -> Iterator[str]:
    """In parts of whole lines, since no other thread runs while a codec does."""
    source = io.BytesIO(data)
    with io.TextIOWrapper(source, encoding, newline="") as text:
        try:
            yield text.readline()
            while part := text.read(CHARACTERS):
                yield part + text.readline()
        except UnicodeDecodeError as error:
            place = source.tell() - len(error.object) + error.start + 1
            raise FileError(
                f"It is not {TextFormat(encoding).name} text: byte {place:,} does not fit."
            ) from None
