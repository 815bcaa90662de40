"""Gathers the licence of everything that is really in the bundle into one file."""

import json
import os
import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from installers.freezing import qt_attributions
from installers.product import NAME, ROOT, VERSION

FILE_NAME = "LICENCES.txt"
_NOTICE = Path(__file__).with_name("notice.txt")
_IS_LICENCE = re.compile(r"(licen[cs]es?|copying|notice|thirdpartynotices)\b(?!.*\.pyc?$)", re.IGNORECASE)
# For wheels with no licence text: another wheel that has the same one, and the name of its files.
_BORROWS = {
    **dict.fromkeys(("pyside6_essentials", "pyside6_addons", "shiboken6"), ("ufal.kenlm", "*.3")),
    **dict.fromkeys(("pyobjc-core", "pyobjc-framework-applicationservices"), ("pyobjc-framework-Cocoa", "*")),
}


class LicenceError(Exception):
    pass


@dataclass
class Part:
    title: str
    texts: list[Path]


def write_licences(sources: Iterable[str], folder: Path) -> Path:
    """`sources` are the bundled files, where they lie on this machine."""
    unclaimed = {_key(source) for source in sources if Path(source).is_absolute()}
    parts = [
        Part(f"{NAME} {VERSION}", [ROOT / "LICENSE"]),
        Part(
            "The n-gram models",
            [ROOT / "resources" / "models" / name for name in ("CREDITS.md", "SCOWL.txt", "LEBEDEV.txt")],
        ),
        _python(),
        *_wheels(unclaimed),
        *_conda_packages(unclaimed),
        *_debian_packages(unclaimed),
    ]
    sections = [_NOTICE.read_text(encoding="utf-8"), "".join(f"  {part.title}\n" for part in parts)]
    first_seen: dict[str, str] = {}
    for part in parts:
        if not part.texts:
            raise LicenceError(f"No licence text was found for {part.title}, so it cannot be shipped.")
        sections.append(f"{'=' * 78}\n{part.title}\n{'=' * 78}\n")
        for text in dict.fromkeys(path.read_text(encoding="utf-8", errors="replace") for path in part.texts):
            earlier = first_seen.setdefault(text, part.title)
            heading = text.strip().partition("\n")[0]
            sections.append(text if earlier == part.title else f"{heading}: as above, under {earlier}.\n")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / FILE_NAME).write_text("\n".join(sections), encoding="utf-8")
    return folder / FILE_NAME


def _key(path: object) -> str:
    return os.path.normcase(os.path.normpath(str(path)))


def _claim(unclaimed: set[str], files: Iterable[object]) -> bool:
    before = len(unclaimed)
    unclaimed.difference_update(map(_key, files))
    return len(unclaimed) < before


def _python() -> Part:
    folders = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    texts = [path for folder in folders for path in folder.glob("LICENSE*.txt")]
    return Part(f"Python {sys.version.split()[0]}", texts)


def _wheels(unclaimed: set[str]) -> Iterator[Part]:
    for wheel in sorted(metadata.distributions(), key=lambda wheel: wheel.name.lower()):
        files = (file.locate() for file in wheel.files or ())
        if wheel.name != NAME.lower() and _claim(unclaimed, files):
            holder, pattern = _BORROWS.get(wheel.name.lower(), (wheel.name, "*"))
            named = (file for file in metadata.files(holder) or () if file.match(pattern))
            texts = [Path(file.locate()) for file in named if _IS_LICENCE.match(file.name)]
            yield Part(f"{wheel.name} {wheel.version}", texts)
            if wheel.name.lower() == "pyside6_essentials":
                yield Part("The code of others within Qt", sorted(qt_attributions.FOLDER.glob("*.txt")))


def _conda_packages(unclaimed: set[str]) -> Iterator[Part]:
    """The libraries under a Python from conda, which the build under Wine uses."""
    prefix = Path(sys.base_prefix)
    for record in sorted(prefix.glob("conda-meta/*.json")):
        package = json.loads(record.read_bytes())
        if _claim(unclaimed, (prefix / file for file in package["files"])):
            found = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
            texts = [path for path in found if path.is_file() and path.suffix.lower() != ".rtf"]
            if texts or package["license"] != "blessing":  # SQLite is in the public domain.
                yield Part(f"{package['name']} {package['version']}", texts)


def _debian_packages(unclaimed: set[str]) -> Iterator[Part]:
    """The other libraries of a Linux build. A Python's own copy of one has the licence of the system's."""
    names = (Path(path).name for path in unclaimed)
    patterns = [f"*/{name}" for name in names if re.match(r"lib(?!python).*\.so\.", name)]
    if not patterns:
        return
    try:
        found = subprocess.run(["dpkg", "--search", *patterns], capture_output=True, text=True, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise LicenceError(
            "The system libraries' licences are unknown. Build on Debian or Ubuntu."
        ) from error
    for package in sorted({line.partition(":")[0] for line in found.stdout.splitlines()}):
        yield Part(package, list(Path("/usr/share/doc", package).glob("copyright")))
