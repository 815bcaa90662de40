"""Finds the files of a corpus: in folders, zip archives, globs and standard input."""

import glob
import locale
import lzma
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import IO
from zipfile import BadZipFile, ZipFile

from lmbuild.errors import BuildError
from lmbuild.inputs.decoding import Note
from lmbuild.output import MODEL_FILES, is_output

STANDARD_INPUT = Path("-")
_LOCALE = re.compile(r"(?<![^\W_])[a-z]{2}_[A-Z]{2}(?![^\W_])")
_ENDINGS = re.compile(r"(\.(txt|text|md|markdown|docx))?(\.(gz|bz2|xz))?$", re.IGNORECASE)


@dataclass(frozen=True)
class CorpusFile:
    path: Path
    member: str = ""
    """Its name inside the zip archive at `path`."""
    size: int = 0
    """In bytes; 0 if that is not known."""
    archive: ZipFile | None = field(default=None, compare=False)
    """Shared by its members, since opening it reads the list of them all. It closes with the last."""

    @classmethod
    def at(cls, path: Path) -> "CorpusFile":
        if path == STANDARD_INPUT:
            return cls(path)
        if not path.exists():
            raise BuildError(f"{path} does not exist.")
        return cls(path, size=path.stat().st_size)

    def __str__(self) -> str:
        return "standard input" if self.path == STANDARD_INPUT else str(self.path / self.member)

    @property
    def stem(self) -> str:
        name = PurePath(str(self)).name
        return _ENDINGS.sub("", name, count=1) or name

    @property
    def format(self) -> str:
        """The ending under any compression, such as `md`."""
        endings = _ENDINGS.search(str(self))
        return (endings[2] or "").lower() if endings else ""

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Whatever goes wrong while it is read becomes one clear error."""
        try:
            with ExitStack() as stack:
                if self.archive:
                    if self.archive.getinfo(self.member).flag_bits & 1:
                        raise BuildError(f"{self} has a password. Unpack it first.")
                    yield stack.enter_context(self.archive.open(self.member))
                elif self.path == STANDARD_INPUT:
                    yield sys.stdin.buffer
                else:
                    yield stack.enter_context(self.path.open("rb"))
        except (OSError, EOFError, lzma.LZMAError, zlib.error, BadZipFile, NotImplementedError) as error:
            raise BuildError(
                f"{self} cannot be read: {getattr(error, 'strerror', None) or error}."
            ) from error


def corpus_files(path: Path, language: str, note: Note) -> list[CorpusFile]:
    """The files that one argument stands for, sorted. Hidden files and those of a model are left out."""
    paths = [path]
    if not path.exists() and re.search(r"[*?[]", str(path)):
        # Windows shells leave patterns to the program, and Path.glob takes no absolute ones.
        paths = sorted(map(Path, glob.glob(str(path), recursive=True)))  # noqa: PTH207
        if not paths:
            raise BuildError(f"No file matches {path}.")
    files = []
    for inner in (inner for found in paths for inner in _walk(found)):
        try:
            files += _unpacked(inner)
        except BuildError as error:
            if inner == path:
                raise
            note(f"{error} It was left out.")
    return _in_language(list(dict.fromkeys(files)), path, language, note)


def _walk(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = (file for file in path.rglob("*") if file.is_file() and not _is_hidden(file.relative_to(path)))
    kept = (file for file in files if not (file.name in MODEL_FILES and is_output(file.parent)))
    return sorted(kept, key=lambda file: file.parts)


def _unpacked(path: Path) -> list[CorpusFile]:
    whole = CorpusFile.at(path)
    if path.suffix.lower() != ".zip":
        return [whole]
    with whole.open():
        try:
            archive = ZipFile(path)
        except UnicodeDecodeError as error:
            raise BadZipFile("a name in it is damaged") from error
        return [
            CorpusFile(path, member.filename, member.file_size, archive)
            for member in sorted(archive.infolist(), key=lambda member: member.filename.split("/"))
            if not member.is_dir() and not _is_hidden(PurePath(member.filename))
        ]


def _is_hidden(path: PurePath) -> bool:
    # "~$" starts the lock file that Word keeps beside an open document.
    return any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)


def _in_language(files: list[CorpusFile], path: Path, language: str, note: Note) -> list[CorpusFile]:
    """HC Corpora holds `en_US.blogs.txt` beside `de_DE.blogs.txt`, and a model is of one language."""
    codes = list(map(_language_of, files))
    languages = sorted(set(codes) - {""})
    if len(languages) < 2:
        return files
    if language not in languages:
        raise BuildError(f"{path} has text in {', '.join(languages)}. Choose one with --language.")
    note(f"{path} has text in {', '.join(languages)}. Only {language} is used; --language picks another.")
    return [file for file, code in zip(files, codes, strict=True) if code in (language, "")]


def _language_of(file: CorpusFile) -> str:
    """That of a real locale in its name or its folder's. `my_CV.txt` has none."""
    names = _LOCALE.findall("/".join(PurePath(str(file)).parts[-2:]))
    return next((name[:2] for name in reversed(names) if name.lower() in locale.locale_alias), "")
