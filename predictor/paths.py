"""Where shipped and personal files live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel carries the resources inside this package; a checkout keeps them beside it.
RESOURCES = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"


def home() -> Path:
    """The folder for everything personal. It may not exist yet."""
    return Path(os.environ.get("FOREWORD_HOME") or platformdirs.user_data_dir("Foreword", appauthor=False))
