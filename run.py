"""Sets Foreword up in `.venv`, the first time, and then runs it.

python run.py [FILE...]         open the editor
python run.py test [ARG...]     run the tests; the arguments go to pytest
python run.py check             run ruff, mypy and the import check
python run.py packages test|x11 print the Debian packages that are missing for the tests, or for X11
"""

from __future__ import annotations  # An old Python must get as far as the message about it.

import ctypes
import hashlib
import os
import platform
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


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
    lines = []
    if not is_supported(sys.version_info[:2]):
        lines.append(
            f"Foreword needs Python 3.11 to 3.{newest_python()[1]} on this computer, since its libraries are "
            f"not made for others. This is Python {platform.python_version()}."
        )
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


def newest_python() -> tuple[int, int]:
    """The last for which both ONNX Runtime and KenLM have wheels."""
    return (3, 13) if (sys.platform, platform.machine()) == ("darwin", "x86_64") else (3, 14)


def is_supported(version: tuple[int, int]) -> bool:
    return (3, 11) <= version <= newest_python()


def missing_packages(libraries: list[Package]) -> list[Package]:
    if sys.platform != "linux":
        return []
    missing = [package for package in libraries if not is_installed(package)]
    if libraries and not has_fonts():
        missing.append(FONT)
    if not has_environment() and not find_spec("ensurepip"):
        is_default = Path(sys.executable).resolve() == Path("/usr/bin/python3").resolve()
        python = "python3" if is_default else f"python3.{sys.version_info[1]}"
        missing.append(Package(f"{python}-venv", "python3-pip"))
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
    """One that was left half made, or was made by a Python that will not do, does not count."""
    settings = ENVIRONMENT / "pyvenv.cfg"
    made_by = re.search(rb"(?m)^version\w* = 3\.(\d+)", settings.read_bytes()) if settings.exists() else None
    return bool(made_by and is_supported((3, int(made_by[1]))) and any(PROGRAMS.glob("pip*")))


def install(target: str) -> None:
    """Does nothing if `target` was installed here from this same pyproject.toml."""
    wanted = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT) + target.encode()
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(wanted).hexdigest()[:16]}"
    if stamp.exists():
        return
    print("Installing Foreword's libraries into .venv. This happens only once.", flush=True)
    make_environment = [sys.executable, "-m", "venv", "--clear", str(ENVIRONMENT)]
    if not has_environment() and subprocess.run(make_environment, check=False).returncode:
        sys.exit(f"Python could not make a virtual environment in {ENVIRONMENT}. Its reason is above.")
    command = [str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet", "--editable", target]
    pip = subprocess.run(command, cwd=ROOT, stderr=subprocess.PIPE, text=True, errors="replace", check=False)
    if pip.returncode:
        sys.exit(f"{pip.stderr}\nThe libraries could not be installed. {why_pip_failed(pip.stderr)}")
    stamp.touch()


def why_pip_failed(errors: str) -> str:
    """With no connection pip also reports that it found no library, so that cause is looked for first."""
    if re.search("Retrying|Connection|timed out", errors):
        return "The first run needs a connection to the internet."
    if "No matching distribution" in errors:
        return f"One is not made for Python {platform.python_version()} on {platform.platform()}."
    return "The reason is above."


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
