"""Tells which encoding a user's file is in, for every reader."""

import codecs
from collections.abc import Iterable

from predictor.text.language import code_pages

WESTERN = "cp1252"
_UNICODE = (
    "ascii",
    "utf_8",
    "utf_8_sig",
    "utf_16",
    "utf_16_le",
    "utf_16_be",
    "utf_32",
    "utf_32_le",
    "utf_32_be",
)


def detect_encoding(data: bytes, languages: Iterable[str]) -> str | None:
    """Python's name for the encoding, or None if the data is not text.

    `languages` are the writer's, as ISO 639 codes. A short text fits many code pages, so only theirs are
    considered. The codec that is named reads a byte order mark as a character, U+FEFF.
    """
    import chardet  # Slow to load, and not needed to start the editor with an empty page.

    pages = {WESTERN}.union(*map(code_pages, languages))
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=[*_UNICODE, *sorted(pages)], compat_names=False
    )["encoding"]
    if found is None:
        return None
    name = found.replace("-", "_")
    if name in ("utf_16", "utf_32"):
        return name + ("_le" if data.startswith(codecs.BOM_LE) else "_be")
    return "utf_8" if name in ("ascii", "utf_8_sig") or (name in pages and _is_damaged_utf_8(data)) else name


def _is_damaged_utf_8(data: bytes) -> bool:
    """One stray byte rules UTF-8 out for chardet, though a code page forms UTF-8 only now and then."""
    text = data.decode(errors="ignore")
    stray, well_formed = len(data) - len(text.encode()), len(text) - len(text.encode("ascii", "ignore"))
    return well_formed > 2 * stray or data.startswith(codecs.BOM_UTF8)
