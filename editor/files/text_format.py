"""How a file spells its text, so that saving changes only what was edited."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from editor.files.encodings import ENCODINGS, detect_encoding
from editor.files.limits import FileError, check_line_count, check_paragraphs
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
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        name = TextFormat(encoding).name
        raise FileError(f"It is not {name} text: byte {error.start + 1:,} does not fit.") from None
    if "\0" in text:
        raise FileError("It holds NUL bytes, so it is a binary file and not plain text.")
    lines, line_ends = split_lines(text.removeprefix(_BOM), os.linesep)
    check_line_count(len(lines))
    check_paragraphs(lines)
    spellings = {}
    if not encoding.startswith("utf") and (ours := text.encode(encoding)) != data:
        pairs = zip(ours.splitlines(keepends=True), data.splitlines(keepends=True), strict=True)
        spellings = {line: original for line, original in pairs if line != original}
    return lines, TextFormat(encoding, text.startswith(_BOM), line_ends, spellings)
