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


def cache() -> Path:
    """The folder for downloaded models, which can always be fetched again."""
    return Path(os.environ.get("FOREWORD_CACHE") or platformdirs.user_cache_dir("Foreword", appauthor=False))


def expanded(path: str | os.PathLike[str]) -> Path:
    """Unlike `Path.expanduser`, it leaves an unknown user's `~` as it is, and does not raise."""
    return Path(os.path.expanduser(path))  # noqa: PTH111
