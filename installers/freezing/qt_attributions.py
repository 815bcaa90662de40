"""Lists the code of others inside Qt, with its licences, which Qt's wheels leave out.

python -m installers.freezing.qt_attributions QT_SOURCE_FOLDER...
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).with_name("qt_licences")
# The Wayland client's protocols are filed under the compositor.
_MODULES = ("qtcore", "qtdbus", "qtgui", "qtmultimedia", "qtnetwork", "qtsvg", "qtwaylandcompositor")
_NOT_BUNDLED = ("android", "ffmpeg")


def attributions(sources: list[Path]) -> str:
    sections = [f"From {', '.join(source.name for source in sources)}.\n"]
    first_seen: dict[str, str] = {}
    for source in sources:
        for entry, folder in _entries(source):
            name = entry["Name"]
            sections.append(f"{'-' * 78}\n{name}: {entry['License']}\n{'-' * 78}")
            for text in _texts(entry, folder, source):
                earlier = first_seen.setdefault(text, name)
                sections.append(f"{text}\n" if earlier == name else f"As above, under {earlier}.\n")
    return "\n".join(sections)


def _entries(source: Path) -> Iterator[tuple[dict[str, Any], Path]]:
    for file in sorted((source / "src").rglob("qt_attribution.json")):
        for entry in _listed(json.loads(file.read_bytes(), strict=False)):
            if entry["QDocModule"] in _MODULES and not entry["Id"].startswith(_NOT_BUNDLED):
                yield entry, file.parent


def _texts(entry: dict[str, Any], folder: Path, source: Path) -> Iterator[str]:
    """The copyright, then the part's own licence files, or else the standard texts that it names."""
    if "Copyright" in entry:
        yield "\n".join(_listed(entry["Copyright"]))
    own = [folder / name for name in _listed(entry.get("LicenseFiles") or entry.get("LicenseFile", []))]
    standard = [source / "LICENSES" / f"{name}.txt" for name in re.split(" AND | OR ", entry["LicenseId"])]
    for file in [folder / name for name in _listed(entry.get("CopyrightFile", []))] + (own or standard):
        yield file.read_text(encoding="utf-8", errors="replace").strip("\n")


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


if __name__ == "__main__":
    text = attributions([Path(name) for name in sys.argv[1:]])
    (FOLDER / "attributions.txt").write_text(text, encoding="utf-8", newline="\n")
