"""The encodings on offer, and the one call that tells which a file is in."""

from editor.files.limits import NotTextError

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
# Offered these as well, chardet would take a short Windows text for one of them.
_ONLY_BY_CHOICE = {"latin_1", "cp850", "cp1258"}
_CANDIDATES = [*sorted(ENCODINGS.keys() - _ONLY_BY_CHOICE), "ascii", "utf_8_sig", "utf_16", "utf_32"]


def detect_encoding(data: bytes) -> str:
    """One of `ENCODINGS`. Each of those keeps a byte order mark as a character, and so writes it back."""
    import chardet  # Not needed to start with an empty page.

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_CANDIDATES, compat_names=False)
    if found["encoding"] is None:
        raise NotTextError("It is not plain text. Save it as text from the program that made it.")
    order = "_le" if data.startswith(b"\xff\xfe") else "_be"
    same = {"ascii": "utf_8", "utf-8-sig": "utf_8", "utf-16": "utf_16" + order, "utf-32": "utf_32" + order}
    return same.get(found["encoding"], found["encoding"].replace("-", "_"))
