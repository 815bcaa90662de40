"""A file's ending tells other programs what is in it, so nothing else is written under it."""

from pathlib import Path

from editor.files.limits import FileError
from predictor.translation import tr

_NOT_PLAIN_TEXT = """
doc docx docm dot dotx dotm odt ott fodt rtf pages wpd wps sxw abw hwp one pub gdoc
pdf xps oxps ps djvu epub mobi azw azw3 fb2 chm msg
xls xlsx xlsm xlsb ods fods numbers ppt pptx pps ppsx odp fodp odg
png jpg jpeg gif bmp tif tiff webp heic ico psd mp3 m4a wav ogg flac wma mp4 mov avi mkv wmv webm
zip 7z rar tar gz tgz bz2 xz zst jar apk iso dmg exe dll msi lnk sqlite sqlite3 ttf otf
"""
_FORMATS = frozenset(f".{ending}" for ending in _NOT_PLAIN_TEXT.split())
_SIGNATURES = {
    ".docx": b"PK\3\4",
    ".pdf": b"%PDF-",
    ".rtf": rb"{\rtf",
    ".ps": b"%!PS",
    ".fodt": b"<?xml",
    ".fb2": b"<?xml",
}
"""How the formats start that Foreword exports, or whose source can be edited as text."""
_LONGEST_ENDING = 8
WORD_ENDING = ".docx"


class EndingError(FileError):
    """The name promises a format that the contents are not in."""


def ending(path: Path) -> str:
    """In lower case, with its dot. A name such as `To Dr. Lee` has none."""
    suffix = path.suffix.lower()
    return suffix if suffix[1:].isalnum() and len(suffix) <= 1 + _LONGEST_ENDING else ""


def names_format(path: Path) -> bool:
    return ending(path) in _FORMATS or ending(path) in (".txt", ".text", ".md", ".markdown", ".json")


def with_ending(path: Path, new: str) -> Path:
    """Replaces only an ending that names a format, since the rest may be part of the name: `notes.2024`."""
    return path.with_name((path.stem if names_format(path) else path.name) + new)


def check_ending(path: Path, data: bytes) -> None:
    found = ending(path)
    if _is_pdf(data) and found not in (".pdf", "") and not found[1:].isdecimal():
        raise EndingError(tr("A PDF needs a name that ends in .pdf."))
    if found in _FORMATS and not (found in _SIGNATURES and data.startswith(_SIGNATURES[found])):
        raise EndingError(tr("Foreword cannot write this as a {ending} file.", ending=found))


def _is_pdf(data: bytes) -> bool:
    return data.startswith(_SIGNATURES[".pdf"]) and b"%%EOF" in data[-16:]
