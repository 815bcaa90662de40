"""How a file spells its text, so that saving changes only what was edited."""

import io
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain

from editor.files.batches import CHARACTERS
from editor.files.encodings import ENCODINGS
from editor.files.limits import LONGEST_OPENED_PARAGRAPH, FileError, NotTextError, check_paragraphs
from editor.files.line_ends import LineEnds, split_lines
from editor.files.stray_bytes import TOLERANT_ENCODINGS, encode_with_stray_bytes, with_stand_ins
from predictor.text.encodings import detect_encoding
from predictor.translation import tr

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
        name = ENCODINGS.get(self.encoding, self.encoding)
        return tr("{encoding} with BOM", encoding=name) if self.bom else name

    def encode(self, lines: Sequence[str]) -> bytes:
        data = b"".join(map(self._encode, chain([_BOM * self.bom], self.line_ends.joined(lines))))
        if self.spellings:
            return b"".join(self.spellings.get(line, line) for line in data.splitlines(keepends=True))
        return data

    def _encode(self, text: str) -> bytes:
        if self.encoding in TOLERANT_ENCODINGS:
            with suppress(UnicodeEncodeError):  # The character is named below.
                return encode_with_stray_bytes(text, self.encoding)
        data = text.encode(self.encoding, "replace")
        # Reading it back also catches the look-alikes that some codecs substitute silently.
        if (written := data.decode(self.encoding)) != text:
            lost = next(ours for ours, theirs in zip(text, written + "\0", strict=False) if ours != theirs)
            raise UnencodableError(
                tr(
                    "{encoding} has no character “{lost}” (U+{code:04X}).",
                    encoding=self.name,
                    lost=lost,
                    code=ord(lost),
                )
            )
        return data


def decode(
    data: bytes, encoding: str | None = None, languages: Iterable[str] = (), *, limited: bool = True
) -> tuple[list[str], TextFormat]:
    """The lines of a file and its format. With no `encoding`, it is detected among those of `languages`.

    A file that Foreword itself saved is not `limited`.
    """
    if not (encoding := encoding or detect_encoding(data, languages)):
        raise NotTextError(tr("It is not plain text. Save it as text from the program that made it."))
    parts = list(_decoded(data, encoding))
    if limited and any("\0" in part for part in parts):
        raise FileError(tr("It holds NUL bytes, so it is a binary file and not plain text."))
    spellings = {}
    is_exact = encoding.startswith("utf") or encoding in TOLERANT_ENCODINGS
    if not is_exact and (ours := b"".join(part.encode(encoding) for part in parts)) != data:
        pairs = zip(ours.splitlines(keepends=True), data.splitlines(keepends=True), strict=True)
        spellings = {line: original for line, original in pairs if line != original}
    lines, line_ends = split_lines([parts[0].removeprefix(_BOM), *parts[1:]], os.linesep, limited=limited)
    if limited:
        check_paragraphs(lines, LONGEST_OPENED_PARAGRAPH)
    return lines, TextFormat(encoding, parts[0].startswith(_BOM), line_ends, spellings)


def _decoded(data: bytes, encoding: str) -> Iterator[str]:
    """In parts of whole lines, since no other thread runs while a codec does."""
    source = io.BytesIO(data)
    errors, held = ("surrogateescape", with_stand_ins) if encoding in TOLERANT_ENCODINGS else ("strict", str)
    with io.TextIOWrapper(source, encoding, errors, newline="") as text:
        try:
            yield held(text.readline())
            while part := text.read(CHARACTERS):
                yield held(part + text.readline())
        except UnicodeDecodeError as error:
            place = source.tell() - len(error.object) + error.start + 1
            raise FileError(
                tr(
                    "It is not {encoding} text: byte {place:,} does not fit.",
                    encoding=TextFormat(encoding).name,
                    place=place,
                )
            ) from None
