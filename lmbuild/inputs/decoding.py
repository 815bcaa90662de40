"""Turns a stream of bytes, compressed or not, into blocks of text."""

import bz2
import codecs
import gzip
import io
import lzma
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, compress
from typing import IO, Any

from lmbuild.errors import BuildError
from predictor.text.encodings import WESTERN, detect_encoding
from predictor.text.language import shipped_languages
from predictor.translation import tr

Note = Callable[[str], object]

BLOCK = 1 << 20
LONGEST_LINE = 64 << 20
_SAMPLE = 1 << 16
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    **{b"BZh%d1AY&SY" % level: bz2.open for level in range(1, 10)},
    b"\xfd7zXZ\0": lzma.open,
}
_NUL_PADDING = re.compile(rb"\0{8,}")


class NotTextError(BuildError):
    pass


def decompressed(stream: Any) -> IO[bytes]:
    """Goes by the first bytes, since standard input has no name."""
    start = stream.peek(16)
    opener = next((opener for magic, opener in _DECOMPRESSORS.items() if start.startswith(magic)), None)
    return opener(stream) if opener else stream  # type: ignore[no-any-return]


def text_blocks(stream: IO[bytes], name: str, note: Note, languages: Sequence[str] = ()) -> Iterator[str]:
    """About a million characters at a time, in whole lines that end in `\\n`.

    Without `languages`, the text may be in any that Foreword ships.
    """
    head, languages = stream.read(BLOCK), languages or shipped_languages()
    encoding = detect_encoding(head[:512] + _NUL_PADDING.sub(b" ", head[512:_SAMPLE]), languages)
    if encoding is None:
        raise NotTextError(tr("{name} is not a text file.", name=name))
    if head.startswith(rb"{\rtf"):
        raise NotTextError(tr("{name} is in Rich Text Format. Save it as txt or docx.", name=name))
    # The other encodings agree on ASCII, so the start of a file does not settle which one it is in.
    is_settled = encoding.startswith(("utf_16", "utf_32"))
    encoding, errors = (encoding, "replace") if is_settled else ("utf_8", "surrogateescape")
    head = head.removeprefix("\ufeff".encode(encoding))
    lines = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), translate=True)
    legacy = _LegacyLines(name, note, languages)
    rest = ""
    for data in chain([head], iter(lambda: stream.read(BLOCK), b"")):
        block, line_end, unfinished = lines.decode(data).rpartition("\n")
        if line_end:
            yield legacy.decoded(rest + block + line_end)
            rest = ""
        rest += unfinished
        if len(rest) > LONGEST_LINE:
            raise BuildError(tr("{name} has a line of over 64 million characters. Break it up.", name=name))
    if rest := rest + lines.decode(b"", final=True):
        yield legacy.decoded(rest.removesuffix("\n") + "\n")


class _LegacyLines:
    """Reads the lines that are not UTF-8 in a code page, since a corpus may be joined from several files."""

    _UNDECODED = re.compile("[\udc80-\udcff]")
    _DECODED = re.compile("[^\0-\x7f\udc80-\udcff]")

    def __init__(self, name: str, note: Note, languages: Sequence[str]) -> None:
        self._name, self._note, self._languages = name, note, languages
        self._sample = b""
        self._encoding = ""

    def decoded(self, text: str) -> str:
        with suppress(UnicodeEncodeError):
            text.encode()  # Fails on an undecoded byte, and is far faster than a search for one.
            return text
        lines = text.split("\n")
        is_legacy = [len(self._UNDECODED.findall(line)) > len(self._DECODED.findall(line)) for line in lines]
        raw = [line.encode(errors="surrogateescape") for line in lines]
        if any(is_legacy) and len(self._sample) < _SAMPLE:
            self._sample += b"\n".join(compress(raw, is_legacy))[:_SAMPLE]
            encoding = detect_encoding(self._sample, self._languages) or WESTERN
            if encoding != self._encoding:
                shown = re.sub("^cp(?=125)", "Windows-", encoding)
                self._note(
                    tr(
                        "{name} has lines that are not UTF-8. They were read as {shown}.",
                        name=self._name,
                        shown=shown,
                    )
                )
            self._encoding = encoding
        # The tokeniser drops a word that has an undecodable byte.
        return "\n".join(
            line.decode(self._encoding if legacy else "utf-8", errors="replace")
            for line, legacy in zip(raw, is_legacy, strict=True)
        )
