"""Turns a stream of bytes, compressed or not, into blocks of text."""

import bz2
import codecs
import gzip
import io
import lzma
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, compress
from typing import IO, Any

import chardet

from lmbuild.errors import BuildError

Note = Callable[[str], object]

BLOCK = 1 << 20
LONGEST_LINE = 64 << 20
_SAMPLE = 1 << 16
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    **{b"BZh%d1AY&SY" % level: bz2.open for level in range(1, 10)},
    b"\xfd7zXZ\0": lzma.open,
}
# Offered rarer encodings too, chardet picks one of them for a short text.
_LEGACY = (
    "cp1252 cp1250 cp1251 cp1253 cp1254 cp1255 cp1256 cp1257 cp874 iso8859-2 iso8859-5 iso8859-7 iso8859-15 "
    "koi8-r koi8-u cp850 cp866 mac-roman mac-cyrillic cp932 euc-jp cp949 gb18030 big5"
)
_NUL_PADDING = re.compile(rb"\0{8,}")


class NotTextError(BuildError):
    pass


def decompressed(stream: Any) -> IO[bytes]:
    """Goes by the first bytes, since standard input has no name."""
    start = stream.peek(16)
    opener = next((opener for magic, opener in _DECOMPRESSORS.items() if start.startswith(magic)), None)
    return opener(stream) if opener else stream  # type: ignore[no-any-return]


def text_blocks(stream: IO[bytes], name: str, note: Note) -> Iterator[str]:
    """About a million characters at a time, in whole lines that end in `\\n`."""
    head = stream.read(BLOCK)
    found = chardet.detect(head[:512] + _NUL_PADDING.sub(b" ", head[512:_SAMPLE]))
    if found["encoding"] is None:
        raise NotTextError(f"{name} is not a text file.")
    if head.startswith(rb"{\rtf"):
        raise NotTextError(f"{name} is in Rich Text Format. Save it as txt or docx.")
    # The other encodings agree on ASCII, so the start of a file does not settle which one it is in.
    is_settled = found["encoding"].lower().startswith(("utf-16", "utf-32", "iso-2022", "iso2022"))
    decoder = codecs.getincrementaldecoder(found["encoding"] if is_settled else "utf-8-sig")
    lines = io.IncrementalNewlineDecoder(
        decoder("replace" if is_settled else "surrogateescape"), translate=True
    )
    legacy = _LegacyLines(name, note)
    rest = ""
    for data in chain([head], iter(lambda: stream.read(BLOCK), b"")):
        block, line_end, unfinished = lines.decode(data).rpartition("\n")
        if line_end:
            yield legacy.decoded(rest + block + line_end)
            rest = ""
        rest += unfinished
        if len(rest) > LONGEST_LINE:
            raise BuildError(f"{name} has a line of over 64 million characters. Break it up.")
    if rest := rest + lines.decode(b"", final=True):
        yield legacy.decoded(rest.removesuffix("\n") + "\n")


def _likelihood(encoding: str | None, confidence: float) -> float:
    """A few words fit several encodings about equally badly, and Windows-1252 is by far the commonest."""
    return confidence + min(2 * confidence, 0.03) if encoding == "Windows-1252" else confidence


class _LegacyLines:
    """Has chardet read the lines that are not UTF-8. Shown a whole file, it lets one stray byte
    outvote a million good ones, and misses legacy text that follows a long ASCII start."""

    _UNDECODED = re.compile("[\udc80-\udcff]")
    _DECODED = re.compile("[^\0-\x7f\udc80-\udcff]")

    def __init__(self, name: str, note: Note) -> None:
        self._name, self._note = name, note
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
            guesses = chardet.detect_all(
                self._sample, ignore_threshold=True, include_encodings=_LEGACY.split()
            )
            best = max(guesses, key=lambda guess: _likelihood(guess["encoding"], guess["confidence"]))
            encoding = best["encoding"] or "Windows-1252"
            if encoding != self._encoding:
                self._note(f"{self._name} has lines that are not UTF-8. They were read as {encoding}.")
            self._encoding = encoding
        # The tokeniser drops a word that has an undecodable byte.
        return "\n".join(
            line.decode(self._encoding if legacy else "utf-8", errors="replace")
            for line, legacy in zip(raw, is_legacy, strict=True)
        )
