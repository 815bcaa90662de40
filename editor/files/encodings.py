"""The encodings on offer, and the one call that tells which a file is in."""

from editor.files.limits import FileError

ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16_le": "UTF-16 LE",
    "utf_16_be": "UTF-16 BE",
    "utf_32_le": "UTF-32 LE",
    "utf_32_be": "UTF-32 BE",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1253": "Windows-1253",
    "cp1254": "Windows-1254",
    "cp1255": "Windows-1255",
    "cp1256": "Windows-1256",
    "cp1257": "Windows-1257",
    "cp1258": "Windows-1258",
    "cp874": "Windows-874",
    "latin_1": "ISO-8859-1",
    "iso8859_2": "ISO-8859-2",
    "iso8859_15": "ISO-8859-15",
    "koi8_r": "KOI8-R",
    "cp866": "DOS 866",
    "cp850": "DOS 850",
    "mac_roman": "Mac Roman",
    "cp932": "Shift JIS",
    "euc_jp": "EUC-JP",
    "gb18030": "GB 18030",
    "cp950": "Big5",
    "cp949": "EUC-KR",
}
_WITH_BOM = ["utf_16", "utf_32"]
_WIDE = [name for name in ENCODINGS if name.startswith(("utf_16", "utf_32"))]
_NARROW = [name for name in ENCODINGS if name not in _WIDE and name not in ("latin_1", "cp850", "cp1258")]
# A few accents fit many encodings almost equally well, so the common ones start ahead.
_HEAD_START = {"utf_8": 10.0, "cp1252": 0.15, "cp1251": 0.02, "cp1250": 0.02}


def detect_encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes  # Not needed to start with an empty page.

    candidates = _WITH_BOM + (_WIDE if b"\0" in data else _NARROW)
    matches = from_bytes(data, cp_isolation=candidates, threshold=0.5, preemptive_behaviour=False)
    scores = {
        name: match.coherence / 2 - match.chaos + _HEAD_START.get(name, 0)
        for match in matches
        for name in match.could_be_from_charset
    }
    if not scores:
        cause = "It holds NUL bytes" if b"\0" in data else "It fits no known encoding"
        raise FileError(f"{cause}, so it is not plain text. Save it as text from the program that made it.")
    best = max(scores, key=scores.__getitem__)
    if best in _WITH_BOM:  # These codecs would save in this machine's byte order.
        return best + ("_le" if data.startswith(b"\xff\xfe") else "_be")
    return best
