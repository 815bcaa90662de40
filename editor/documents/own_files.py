"""Remembers the size, time and encoding of the files that were last saved.

An unchanged one then opens even if it is over the limits, or so short that its encoding would be misjudged.
"""

from pathlib import Path

from editor.files.disk import Stamp
from editor.files.encodings import ENCODINGS
from editor.settings.store import Setting, Settings

SAVED_FILES: Setting[dict[str, list[object]]] = Setting("session/saved", {})
"""By path: the size, the time of change in nanoseconds, and the encoding."""
_MOST_FILES = 200


def remember_saved(settings: Settings, path: Path, stamp: Stamp | None, encoding: str) -> None:
    if stamp:
        older = [entry for entry in settings.latest(SAVED_FILES).items() if entry[0] != str(path)]
        settings[SAVED_FILES] = dict([*older, (str(path), [*stamp, encoding])][-_MOST_FILES:])


def as_saved(settings: Settings, path: Path) -> dict[Stamp | None, str]:
    """The encoding that the file was last saved in, by the stamp that it then had."""
    match settings[SAVED_FILES].get(str(path)):
        case [int(size), int(time), str(encoding)] if encoding in ENCODINGS:
            return {(size, time): encoding}
    return {}
