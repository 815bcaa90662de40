"""Finds the files of a corpus: in folders, zip archives, globs and standard input."""

import glob
import locale
import lzma
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path, PurePath
from typing import IO
from zipfile import BadZipFile, ZipFile

from lmbuild.errors import BuildError
from lmbuild.inputs.decoding import Note
from lmbuild.output import MODEL_FILES, is_output
from predictor.translation import tr

STANDARD_INPUT = Path("-")
_LOCALE = re.compile(r"(?<![^\W_])[a-z]{2}_[A-Z]{2}(?![^\W_])")
_ENDINGS = re.compile(r"(\.(txt|text|md|markdown|docx|x?html|htm))?(\.(gz|bz2|xz))?$", re.IGNORECASE)
_SYSTEM_FILES = {"desktop.ini", "thumbs.db", "ehthumbs.db", "$recycle.bin", "system volume information"}
# Text, but not prose: settings, shortcuts, and what a browser saves beside a page.
_NOT_PROSE = re.compile(
    r"\.(ini|inf|cfg|conf|reg|plist|toml|ya?ml|json|xml|svg|css|m?js|js\.download|map|url|webloc|desktop"
    r"|bat|cmd|ps1|sh|py|php|pem)$|:Zone\.Identifier$",
    re.IGNORECASE,
)

OpenArchive = Callable[[Path], ZipFile]


def archive_opener() -> OpenArchive:
    """Keeps only the last zip open. Opening one lists all its members, but a process may hold few files."""
    return lru_cache(maxsize=1)(ZipFile)


@dataclass(frozen=True)
class CorpusFile:
    path: Path
    member: str = ""
    """Its name inside the zip archive at `path`."""
    size: int = 0
    """In bytes; 0 if that is not known."""
    open_archive: OpenArchive = field(default=ZipFile, compare=False)
    languages: tuple[str, ...] = ()
    """Those whose code pages it may be in. With none, any that Foreword ships."""

    @classmethod
    def at(cls, path: Path) -> CorpusFile:
        if path == STANDARD_INPUT:
            return cls(path)
        if not path.exists():
            raise BuildError(tr("{path} does not exist.", path=path))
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
                if self.member:
                    archive = self.open_archive(self.path)
                    if archive.getinfo(self.member).flag_bits & 1:
                        raise BuildError(tr("{name} has a password. Unpack it first.", name=self))
                    yield stack.enter_context(archive.open(self.member))
                elif self.path == STANDARD_INPUT:
                    yield sys.stdin.buffer
                else:
                    yield stack.enter_context(self.path.open("rb"))
        except (OSError, EOFError, lzma.LZMAError, zlib.error, BadZipFile, NotImplementedError) as error:
            raise BuildError(
                tr(
                    "{name} cannot be read: {reason}.",
                    name=self,
                    reason=getattr(error, "strerror", None) or error,
                )
            ) from error


def corpus_files(path: Path, language: str, note: Note, open_archive: OpenArchive) -> list[CorpusFile]:
    """The texts that one argument stands for, sorted."""
    files = []
    for inner in paths_in(path):
        try:
            files += _unpacked(inner, open_archive)
        except BuildError as error:
            if inner == path:
                raise
            note(tr("{reason} It was left out.", reason=error))
    is_named = [file.path for file in files if not file.member] == [path]
    if not is_named and (others := [file for file in files if _NOT_PROSE.search(str(file))]):
        note(
            tr(
                "Files of settings or code were left out: {count:,}, such as {example}.",
                count=len(others),
                example=others[0],
            )
        )
        files = [file for file in files if not _NOT_PROSE.search(str(file))]
    files = [replace(file, languages=(language,)) for file in dict.fromkeys(files)]
    return _in_language(files, path, language, note)


def paths_in(path: Path) -> list[Path]:
    """The files of a folder or pattern. Hidden ones, the system's and those of a model are left out."""
    paths = [path]
    if not path.exists() and re.search(r"[*?[]", str(path)):
        # Windows shells leave patterns to the program, and Path.glob takes no absolute ones.
        paths = sorted(map(Path, glob.glob(str(path), recursive=True)))  # noqa: PTH207
        if not paths:
            raise BuildError(f"No file matches {path}.")
    return [inner for found in paths for inner in _walk(found) if inner.name.lower() not in _SYSTEM_FILES]


def _walk(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = (file for file in path.rglob("*") if file.is_file() and not _is_hidden(file.relative_to(path)))
    kept = (file for file in files if not (file.name in MODEL_FILES and is_output(file.parent)))
    return sorted(kept, key=lambda file: file.parts)


def _unpacked(path: Path, open_archive: OpenArchive) -> list[CorpusFile]:
    whole = CorpusFile.at(path)
    if path.suffix.lower() != ".zip":
        return [whole]
    with whole.open():
        try:
            archive = open_archive(path)
        except UnicodeDecodeError as error:
            raise BadZipFile("a name in it is damaged") from error
        return [
            CorpusFile(path, member.filename, member.file_size, open_archive)
            for member in sorted(archive.infolist(), key=lambda member: member.filename.split("/"))
            if member.filename and not member.is_dir() and not _is_hidden(PurePath(member.filename))
        ]


def _is_hidden(path: PurePath) -> bool:
    # "~$" starts the lock file that Word keeps beside an open document.
    return any(
        part.startswith((".", "~$", "__MACOSX")) or part.lower() in _SYSTEM_FILES for part in path.parts
    )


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
