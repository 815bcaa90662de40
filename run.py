"""Sets Foreword up in `.venv`, the first time, and then runs it.

python run.py [FILE...]     open the editor
python run.py test [ARG...] run the tests; the arguments go to pytest
python run.py check         run ruff, mypy and the import check
"""

import ctypes
import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")

# What Qt's Linux wheels expect of the system: library, Debian package, Fedora package.
QT_LIBRARIES = [
    ("libEGL.so.1", "libegl1", "libglvnd-egl"),
    ("libGL.so.1", "libgl1", "libglvnd-glx"),
    ("libfontconfig.so.1", "libfontconfig1", "fontconfig"),
    ("libdbus-1.so.3", "libdbus-1-3", "dbus-libs"),
    ("libglib-2.0.so.0", "libglib2.0-0", "glib2"),
    ("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon"),
]
X11_LIBRARIES = [
    ("libX11-xcb.so.1", "libx11-xcb1", "libX11-xcb"),
    ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11"),
    ("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor"),
    ("libxcb-icccm.so.4", "libxcb-icccm4", "xcb-util-wm"),
    ("libxcb-image.so.0", "libxcb-image0", "xcb-util-image"),
    ("libxcb-keysyms.so.1", "libxcb-keysyms1", "xcb-util-keysyms"),
    ("libxcb-randr.so.0", "libxcb-randr0", "libxcb"),
    ("libxcb-render-util.so.0", "libxcb-render-util0", "xcb-util-renderutil"),
    ("libxcb-shape.so.0", "libxcb-shape0", "libxcb"),
    ("libxcb-xkb.so.1", "libxcb-xkb1", "libxcb"),
    ("libxcb-util.so.1", "libxcb-util1", "xcb-util"),
]


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Foreword needs Python 3.11 or later.")
    if arguments[:1] == ["check"]:
        install(".[dev]")
        checks = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
        return max(run(*check, cwd=ROOT) for check in checks)
    if arguments[:1] == ["test"]:
        require_libraries(QT_LIBRARIES)
        install(".[dev]")
        return run("python", "-m", "pytest", *arguments[1:], cwd=ROOT)
    uses_x11 = not os.environ.get("WAYLAND_DISPLAY") and os.environ.get("QT_QPA_PLATFORM", "xcb") == "xcb"
    require_libraries(QT_LIBRARIES + (X11_LIBRARIES if uses_x11 else []))
    install(".")
    return run("python", "-m", "editor", *arguments)


def run(program: str, *arguments: str, cwd: Path | None = None) -> int:
    return subprocess.run([PROGRAMS / program, *arguments], cwd=cwd, check=False).returncode


def require_libraries(libraries: list[tuple[str, str, str]]) -> None:
    missing = [entry for entry in libraries if sys.platform == "linux" and not can_load(entry[0])]
    if missing:
        names, debian, fedora = (" ".join(dict.fromkeys(column)) for column in zip(*missing, strict=True))
        sys.exit(
            f"Qt needs system libraries that are missing: {names}\n"
            f"  Debian, Ubuntu: sudo apt install {debian}\n"
            f"  Fedora:         sudo dnf install {fedora}"
        )


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install(target: str) -> None:
    """Does nothing if `target` was installed here from this same pyproject.toml."""
    wanted = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT) + target.encode()
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(wanted).hexdigest()[:16]}"
    if stamp.exists():
        return
    print("Installing Foreword's libraries into .venv. This happens only once.", flush=True)
    has_pip = any(PROGRAMS.glob("pip*"))
    if not has_pip and subprocess.run([sys.executable, "-m", "venv", ENVIRONMENT], check=False).returncode:
        sys.exit("Python could not make a virtual environment. Debian, Ubuntu: sudo apt install python3-venv")
    if run("python", "-m", "pip", "install", "--quiet", "--editable", target, cwd=ROOT):
        sys.exit("The libraries could not be installed. The first run needs a connection to the internet.")
    stamp.touch()


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
