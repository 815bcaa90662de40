"""What macOS is told about the application."""

import os
import re
from importlib import metadata
from pathlib import Path
from typing import Any

from installers.product import COPYRIGHT, NAME, ROOT, VERSION

IDENTIFIER = "org.foreword.editor"
IDENTITY = os.environ.get("FOREWORD_SIGNING_IDENTITY") or None
"""A Developer ID in the keychain. With one, PyInstaller signs every file for the hardened runtime."""
ENTITLEMENTS = str(Path(__file__).with_name("entitlements.plist")) if IDENTITY else None


def info_plist() -> dict[str, Any]:
    return {
        "CFBundleDisplayName": NAME,
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": "Text document",
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Alternate",
                "LSItemContentTypes": ["public.plain-text", "net.daringfireball.markdown"],
            }
        ],
        # PyInstaller would take the first executable, and hide the application if the last has a console.
        "CFBundleExecutable": "foreword",
        "LSBackgroundOnly": False,
        # The system's own dialogs follow the user's language only if it is listed here.
        "CFBundleLocalizations": sorted(path.name for path in (ROOT / "resources" / "models").glob("*/")),
        "CFBundleVersion": VERSION,
        "LSApplicationCategoryType": "public.app-category.productivity",
        "LSMinimumSystemVersion": oldest_system(),
        "NSHighResolutionCapable": True,
        "NSHumanReadableCopyright": COPYRIGHT,
        "NSPrincipalClass": "NSApplication",
        "NSRequiresAquaSystemAppearance": False,
    }


def oldest_system() -> str:
    """The oldest macOS that all the installed wheels are made for."""
    oldest = (13, 0)
    for wheel in metadata.distributions():
        tags = re.findall(r"macosx_(\d+)_(\d+)", wheel.read_text("WHEEL") or "")
        oldest = max(oldest, min(((int(major), int(minor)) for major, minor in tags), default=oldest))
    return "{}.{}".format(*oldest)
