"""What macOS is told about the application."""

import os
import re
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import Any

from macholib.mach_o import LC_BUILD_VERSION
from macholib.MachO import MachO

from installers.product import COPYRIGHT, NAME, ROOT, VERSION

IDENTIFIER = "org.foreword.editor"
IDENTITY = os.environ.get("FOREWORD_SIGNING_IDENTITY") or None
"""A Developer ID in the keychain. With one, PyInstaller signs every file for the hardened runtime."""
ENTITLEMENTS = str(Path(__file__).with_name("entitlements.plist")) if IDENTITY else None


def info_plist(files: Iterable[str]) -> dict[str, Any]:
    return {
        "CFBundleDisplayName": NAME,
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": "Text document",
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Alternate",
                "LSItemContentTypes": ["public.plain-text", "net.daringfireball.markdown"],
            },
            {
                "CFBundleTypeName": "Word document",
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Alternate",
                "LSItemContentTypes": ["org.openxmlformats.wordprocessingml.document"],
            },
        ],
        # PyInstaller would take the first executable, and hide the application if the last has a console.
        "CFBundleExecutable": "foreword",
        "LSBackgroundOnly": False,
        # The system's own dialogs follow the user's language only if it is listed here.
        "CFBundleLocalizations": sorted(path.name for path in (ROOT / "resources" / "models").glob("*/")),
        "CFBundleVersion": VERSION,
        "LSApplicationCategoryType": "public.app-category.productivity",
        "LSMinimumSystemVersion": oldest_system(files),
        "NSHighResolutionCapable": True,
        "NSHumanReadableCopyright": COPYRIGHT,
        "NSPrincipalClass": "NSApplication",
        "NSRequiresAquaSystemAppearance": False,
    }


def oldest_system(files: Iterable[str]) -> str:
    """The oldest macOS that all the installed wheels are made for, and that the bundled Qt starts on.

    Qt refuses a system older than its header says, whatever its wheel's name promises. Other headers are
    not read: PySide's own give only the system that it was built on.
    """
    versions = [(13, 0)]
    for wheel in metadata.distributions():
        tags = re.findall(r"macosx_(\d+)_(\d+)", wheel.read_text("WHEEL") or "")
        versions.append(min(((int(major), int(minor)) for major, minor in tags), default=(0, 0)))
    versions += (_oldest_in_header(file) for file in files if Path(file).name == "QtCore")
    return "{}.{}".format(*max(versions))


def _oldest_in_header(library: str) -> tuple[int, int]:
    headers = MachO(library, allow_unknown_load_commands=True).headers
    commands = (command for header in headers for command in header.commands)
    packed = max(command.minos for load, command, _ in commands if load.cmd == LC_BUILD_VERSION)
    return packed >> 16, packed >> 8 & 0xFF
