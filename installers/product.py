"""The names and places that every step agrees on."""

import sys
import tomllib
from importlib import import_module
from pathlib import Path
from types import ModuleType

ROOT = Path(__file__).resolve().parents[1]
BUILD, DIST = ROOT / "build", ROOT / "dist"

NAME = "Foreword"
VERSION: str = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
COPYRIGHT = next(
    line for line in (ROOT / "LICENSE").read_text(encoding="utf-8").splitlines() if "Copyright" in line
)
PROGRAMS = {
    "foreword": NAME,
    "lmbuild": "Foreword's model builder",
    "foreword-predict": "Foreword's predictor",
}

FROZEN = DIST / (f"{NAME}.app" if sys.platform == "darwin" else NAME)
ICON_SOURCE = ROOT / "resources" / "icons" / "foreword.svg"
ICONS = BUILD / "icons"


def packer() -> ModuleType:
    """This system's module with `pack()`, which makes the installer, and `output()`, its path."""
    modules = {"win32": "windows.setup", "darwin": "macos.image", "linux": "linux.archive"}
    return import_module(f"installers.{modules[sys.platform]}")


def is_small() -> bool:
    """Whether the program that was last frozen lacks the neural model."""
    return not any(FROZEN.glob("**/resources/neural"))


def installer(system: str, suffix: str) -> Path:
    return DIST / f"{NAME}-{VERSION}-{system}{'-small' * is_small()}{suffix}"


def size_limit(installer: Path) -> int:
    return 200_000_000 if "-small" in installer.name else 330_000_000


def program(folder: Path, name: str) -> Path:
    return folder / (name + ".exe" * (sys.platform == "win32"))
