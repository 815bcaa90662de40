"""Lets a file hold bytes that its encoding lacks, and get them back when it is saved.

Python reads each as a lone surrogate, which Qt drops. So the page holds a private-use character instead.
"""

import re

TOLERANT_ENCODINGS = ("utf_8", "cp1252")
"""Windows-1252 is what is left when nothing fits. Once open, a file can be reopened in another encoding."""
_FIRST_STAND_IN = 0x10FE00
_STAND_INS = re.compile("[\U0010fe80-\U0010feff]+")
# A stand-in that is really in the file is held as its four bytes, so that it too is written back.
_TO_HOLD = re.compile("[\udc80-\udcff\U0010fe80-\U0010feff]+")


def with_stand_ins(text: str) -> str:
    """For text that was decoded with `surrogateescape`."""
    return _TO_HOLD.sub(_stand_ins, text) if _may_have_strays(text) else text


def encode_with_stray_bytes(text: str, encoding: str) -> bytes:
    escaped = _STAND_INS.sub(_surrogates, text) if _may_have_strays(text) else text
    return escaped.encode(encoding, "surrogateescape")


def _may_have_strays(text: str) -> bool:
    """Looks for the first byte of a surrogate or a stand-in, which is far faster than the patterns."""
    data = text.encode(errors="surrogatepass")
    return b"\xed" in data or b"\xf4" in data


def _stand_ins(found: re.Match[str]) -> str:
    return "".join(chr(_FIRST_STAND_IN + byte) for byte in found[0].encode(errors="surrogateescape"))


def _surrogates(found: re.Match[str]) -> str:
    return bytes(ord(letter) - _FIRST_STAND_IN for letter in found[0]).decode("ascii", "surrogateescape")
