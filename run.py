"""Sets Foreword up in `.venv`, the first time, and then runs it.

python run.py [FILE...]         open the editor
python run.py test [ARG...]     run the tests; the arguments go to pytest
python run.py check             run ruff, mypy and the import check
python run.py packages test|x11 print the Debian packages that are missing for the tests, or for X11

Any Python can run this file. It looks for the one in `.python-version` to make `.venv` with.
"""

from __future__ import annotations  # For Pythons older than the rest of Foreword needs.

import ctypes
import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
VERSION = (ROOT / ".python-version").read_text(encoding="utf-8").strip()


class Package(NamedTuple):
    """Something that a Linux system must provide."""

    debian: str
    fedora: str
    library: str = ""
    file: str = ""
    """A program or another file that it installs, if it has no library."""


QT = [
    Package("libegl1", "libglvnd-egl", "libEGL.so.1"),
    Package("libgl1", "libglvnd-glx", "libGL.so.1"),
    Package("libfontconfig1", "fontconfig", "libfontconfig.so.1"),
    Package("libdbus-1-3", "dbus-libs", "libdbus-1.so.3"),
    Package("libglib2.0-0", "glib2", "libglib-2.0.so.0"),
    Package("libxkbcommon0", "libxkbcommon", "libxkbcommon.so.0"),
    Package("libgssapi-krb5-2", "krb5-libs", "libgssapi_krb5.so.2"),
    Package("libbrotli1", "libbrotli", "libbrotlidec.so.1"),
]
X11 = [
    Package("libx11-xcb1", "libX11-xcb", "libX11-xcb.so.1"),
    Package("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11.so.0"),
    Package("libxcb-cursor0", "xcb-util-cursor", "libxcb-cursor.so.0"),
    Package("libxcb-icccm4", "xcb-util-wm", "libxcb-icccm.so.4"),
    Package("libxcb-image0", "xcb-util-image", "libxcb-image.so.0"),
    Package("libxcb-keysyms1", "xcb-util-keysyms", "libxcb-keysyms.so.1"),
    Package("libxcb-render-util0", "xcb-util-renderutil", "libxcb-render-util.so.0"),
    Package("libxcb-util1", "xcb-util", "libxcb-util.so.1"),
    *(Package(f"libxcb-{part}0", "libxcb", f"libxcb-{part}.so.0") for part in ("randr", "shape", "xfixes")),
    *(Package(f"libxcb-{part}1", "libxcb", f"libxcb-{part}.so.1") for part in ("sync", "xkb")),
]
WAYLAND = [
    Package("libwayland-client0", "libwayland-client", "libwayland-client.so.0"),
    Package("libwayland-cursor0", "libwayland-cursor", "libwayland-cursor.so.0"),
]
SPEECH = [
    Package("libpulse0", "pulseaudio-libs", "libpulse.so.0"),
    Package("libva2", "libva", "libva.so.2"),
    Package("libva-drm2", "libva", "libva-drm.so.2"),
    Package("libspeechd2", "speech-dispatcher-libs", "libspeechd.so.2"),
]
FONT = Package("fonts-dejavu-core", "dejavu-sans-fonts")
VOICE = Package("speech-dispatcher-espeak-ng", "speech-dispatcher-espeak-ng")
OTHER_PROGRAMS = [
    Package("libxtst6", "libXtst", "libXtst.so.6"),
    Package("libgtk-3-0", "gtk3", "libgtk-3.so.0"),
    Package("at-spi2-core", "at-spi2-core", file="/usr/share/dbus-1/services/org.a11y.Bus.service"),
    Package("dbus", "dbus-daemon", file="/usr/bin/dbus-daemon"),
    Package("xvfb", "xorg-x11-server-Xvfb", file="/usr/bin/Xvfb"),
    Package("xdotool", "xdotool", file="/usr/bin/xdotool"),
    Package("x11-xkb-utils", "setxkbmap", file="/usr/bin/setxkbmap"),
]
"""For the tests that type into a GTK and a Qt program."""
NEEDED_FOR = {"test": QT + X11 + SPEECH + OTHER_PROGRAMS, "x11": QT + X11, "wayland": QT + WAYLAND}


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["packages"] and len(arguments) == 2 and arguments[1] in NEEDED_FOR:
        print(*(package.debian for package in missing_packages(NEEDED_FOR[arguments[1]])))
        return 0
    if arguments[:1] == ["check"]:
        require([])
        install(".[dev]")
        checks = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
        return max(run(*check, cwd=ROOT) for check in checks)
    if arguments[:1] == ["test"]:
        require(NEEDED_FOR["test"])
        install(".[dev]")
        return run("python", "-m", "pytest", *arguments[1:], cwd=ROOT)
    require(NEEDED_FOR.get(window_system(), QT), with_speech=True)
    install(".")
    has_screen = window_system() != "x11" or os.environ.get("DISPLAY")
    if sys.platform == "linux" and not has_screen and not {"-h", "--help"} & set(arguments):
        sys.exit("Foreword is set up, but there is no screen to show it on. Start it from a desktop.")
    return run("python", "-m", "editor", *arguments)


def run(program: str, *arguments: str, cwd: Path | None = None) -> int:
    return subprocess.run([PROGRAMS / program, *arguments], cwd=cwd, check=False).returncode


def window_system() -> str:
    usual = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    return re.split("[;:-]", os.environ.get("QT_QPA_PLATFORM") or usual)[0].replace("xcb", "x11")


def require(libraries: list[Package], *, with_speech: bool = False) -> None:
    """Stops with one message that names all there is to install. Speech alone stops no one from writing."""
    lines = [] if has_environment() or find_python() else [how_to_get_python()]
    if missing := missing_packages(libraries):
        if with_speech and (speech := [package for package in SPEECH if not can_load(package.library)]):
            missing += [*speech, VOICE]
        lines += [
            "Foreword needs system packages that are missing. Install them, and run this again:",
            "  Debian, Ubuntu: sudo apt install " + " ".join(package.debian for package in missing),
            "  Fedora:         sudo dnf install " + " ".join(dict.fromkeys(each.fedora for each in missing)),
        ]
    if lines:
        sys.exit("\n".join(lines))


def find_python() -> str | None:
    """The path of a Python of the right version. Each is tried, as a version manager's stand-in may fail."""
    folders = [*os.get_exec_path(), os.path.expanduser("~/.local/bin")]  # noqa: PTH111  # Where uv puts it.
    named = (shutil.which(f"python{VERSION}", path=folder) for folder in folders)
    commands = [[sys.executable], *([path] for path in named if path), ["py", f"-{VERSION}"]]
    return next(filter(None, map(path_if_right, commands)), None)


def path_if_right(python: list[str]) -> str | None:
    code = "import sys; sys.stdout.buffer.write(('%d.%d ' % sys.version_info[:2] + sys.executable).encode())"
    version, _, path = (output_of(python, code) or "").partition(" ")
    return path if version == VERSION else None


def output_of(python: list[str], code: str) -> str | None:
    """None if that Python is missing or the code fails. It runs in ROOT, where pyenv reads the version."""
    try:
        done = subprocess.run([*python, "-I", "-c", code], cwd=ROOT, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return done.stdout.decode(errors="replace")


def how_to_get_python() -> str:
    ways = {
        "win32": [f"winget install Python.Python.{VERSION}"],
        "darwin": [f"brew install python@{VERSION}"],
        "linux": [f"Fedora: sudo dnf install python{VERSION}", f"With uv: uv python install {VERSION}"],
    }
    reason = (
        f"Foreword needs Python {VERSION}, which its libraries are made for, and this is "
        f"{platform.python_version()}.\nInstall it beside this one in any of these ways, and run this again:"
    )
    return "\n  ".join([reason, *ways.get(sys.platform, []), "From https://www.python.org/downloads/"])


def missing_packages(libraries: list[Package]) -> list[Package]:
    if sys.platform != "linux":
        return []
    missing = [package for package in libraries if not is_installed(package)]
    if libraries and not has_fonts():
        missing.append(FONT)
    python = None if has_environment() else find_python()
    if python and output_of([python], "import ensurepip") is None:
        missing.append(Package(f"python{VERSION}-venv", "python3-pip"))
    return missing


def is_installed(package: Package) -> bool:
    return Path(package.file).exists() if package.file else can_load(package.library)


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def has_fonts() -> bool:
    if not can_load("libfontconfig.so.1"):
        return False
    system_fonts = ctypes.CDLL("libfontconfig.so.1").FcConfigGetFonts
    system_fonts.restype = ctypes.POINTER(ctypes.c_int)  # A font set starts with its length.
    fonts = system_fonts(None, 0)
    return bool(fonts and fonts[0])


def has_environment() -> bool:
    """One that was left half made, or whose Python is gone or of another version, does not count."""
    return any(PROGRAMS.glob("pip*")) and bool(path_if_right([str(PROGRAMS / "python")]))


def install(target: str) -> None:
    """Does nothing if `target` was installed here from this same pyproject.toml."""
    wanted = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT) + target.encode()
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(wanted).hexdigest()[:16]}"
    is_made = has_environment()
    if is_made and stamp.exists():
        return
    print("Installing Foreword's libraries into .venv. This happens only once.", flush=True)
    if not is_made:
        make_environment()
    command = [str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet", "--editable", target]
    pip = subprocess.run(command, cwd=ROOT, stderr=subprocess.PIPE, text=True, errors="replace", check=False)
    if pip.returncode:
        sys.exit(f"{pip.stderr}\nThe libraries could not be installed. {why_pip_failed(pip.stderr)}")
    stamp.touch()


def make_environment() -> None:
    python = find_python() or sys.exit(how_to_get_python())
    if subprocess.run([python, "-m", "venv", "--clear", str(ENVIRONMENT)], check=False).returncode:
        sys.exit(f"Python could not make a virtual environment in {ENVIRONMENT}. Its reason is above.")


def why_pip_failed(errors: str) -> str:
    """With no connection pip also reports that it found no library, so that cause is looked for first."""
    if re.search("Retrying|Connection|timed out", errors):
        return "The first run needs a connection to the internet."
    if "No matching distribution" in errors:
        return f"One is not made for Python {VERSION} on {platform.platform()}."
    return "The reason is above."


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
