"""What the frozen program needs that PyInstaller cannot see, and what it can do without."""

import subprocess
import sys
import sysconfig
from fnmatch import fnmatchcase
from pathlib import Path, PurePath

from installers.freezing.systems import is_for_this_system
from installers.product import ROOT
from predictor.neural.catalog import DEFAULT_NEURAL, why_it_cannot_run

Entry = tuple[str, str, str]
"""PyInstaller's record of a file or module: its name in the bundle, its source and its kind."""

PACKAGES = ("editor", "lmbuild", "predictor")

# Our libraries import these only for features that Foreword never uses.
UNUSED_MODULES = [
    *("PySide6.QtConcurrent", "PySide6.QtDBus", "PySide6.QtMultimediaWidgets", "PySide6.QtTest"),
    *("PIL", "_pytest", "hypothesis", "mypy", "pygments", "pytest", "rich", "setuptools"),
    *("curses", "pydoc_data", "readline", "tkinter"),
    "enchant",  # An optional extra. On Windows it brings 90 MB, with an OpenSSL that displaces Python's.
    "_decimal",  # It needs a library of its own, and `decimal` works without it.
    *("hf_xet", "onnx.reference", "onnxruntime.tools", "onnxruntime.transformers", "sympy"),
]

_UNUSED_FILES = (
    "*/opengl32sw.dll",
    "onnxruntime/capi/libonnxruntime.*",  # The C interface: a second copy of all that the module holds.
    "onnxruntime/capi/onnxruntime.dll",
    "api-ms-win-*",  # These three are part of Windows 10.
    "icu*.dll",
    "ucrtbase.dll",
)

# Every other library of a Linux system must be the user's own, to match their drivers, fonts and sound.
_CARRIED_ON_LINUX = (
    *("python3*", "bz2", "crypto", "expat", "ffi", "lzma", "sqlite3", "ssl", "uuid"),
    *("xcb-cursor", "xcb-icccm", "xcb-image", "xcb-keysyms", "xcb-render-util", "xcb-shape", "xcb-util"),
    *("va", "va-drm", "xcb-xkb", "xkbcommon", "xkbcommon-x11"),
)

# Plug-ins pull in whole Qt modules, so they are chosen before PyInstaller follows their links.
_QT_PLUGINS = (
    *(f"platforms/*q{name}*" for name in ("windows", "cocoa", "xcb", "wayland", "offscreen")),
    "platforminputcontexts/*platforminputcontext*",  # Dead keys and input methods, but not the QML keyboard.
    *("iconengines/*svg*", "imageformats/*svg*", "multimedia/*windows*", "multimedia/*darwin*"),
    *("accessib*/*", "platformthemes/*", "printsupport/*", "styles/*", "texttospeech/*"),
    *("wayland-decoration-client/*", "wayland-shell-integration/*xdg-shell*"),
)


def own_modules() -> list[str]:
    """All that are for this system, since many are imported late or by name."""
    files = (file.relative_to(ROOT) for package in PACKAGES for file in (ROOT / package).rglob("*.py"))
    names = (".".join(file.with_suffix("").parts) for file in files if file.stem != "__main__")
    return sorted(name.removesuffix(".__init__") for name in names if is_for_this_system(name))


def resources(*, small: bool) -> list[tuple[str, str]]:
    """Each file or folder, and the folder that it goes into."""
    found = [
        (str(ROOT / "resources"), "resources"),
        (str(ROOT / "docs"), "resources/docs"),  # The manual, for Help.
    ]
    if not small and not why_it_cannot_run():
        from predictor.neural.install import prepare

        folder = prepare(DEFAULT_NEURAL, lambda _: None)
        found.append((str(folder), f"resources/neural/{folder.name}"))
    return found


def qt_parts(hook: str) -> tuple[list[str], list[tuple[str, str]], list[tuple[str, str]]]:
    """What PyInstaller's hook for a Qt module would collect, less the plug-ins that are not used."""
    from PyInstaller.utils.hooks.qt import add_qt6_dependencies

    modules, binaries, files = add_qt6_dependencies(hook)
    return modules, [binary for binary in binaries if is_used_plugin(PurePath(binary[0]))], files


def is_used_plugin(path: PurePath) -> bool:
    return any(fnmatchcase(f"{path.parent.name}/{path.name}", pattern) for pattern in _QT_PLUGINS)


def needed(entries: list[Entry]) -> list[Entry]:
    return [_pythons_own(entry) for entry in entries if not _is_unused(entry) and not _is_the_systems(entry)]


def strip_python(folder: Path) -> None:
    """On Linux, a Python may come with debugging tables several times its own size."""
    files = [*folder.glob("_internal/libpython*"), *folder.glob("_internal/python*/lib-dynload/*.so")]
    subprocess.run(["strip", "--strip-debug", *files], check=True)


def start_up(scripts: list[Entry], program: str) -> list[Entry]:
    """PyInstaller would import nltk and Qt before anything else, in every program and worker."""
    unwanted = {"pyi_rth_nltk"} if program == "foreword" else {"pyi_rth_nltk", "pyi_rth_pyside6"}
    return [script for script in scripts if script[0] not in unwanted]


def origin(entry: Entry) -> str:
    """The file as it was installed. A library's module is bundled from a compiled copy."""
    name, source, _ = entry
    return str(Path(sysconfig.get_path("purelib"), name[:-1])) if name.endswith(".pyc") else source


def _pythons_own(entry: Entry) -> Entry:
    """A Python may bring a newer copy of a library that Qt takes from the system. The bundle has only one."""
    name, _, kind = entry
    own = Path(sys.base_prefix, "lib", name)
    return (name, str(own), kind) if sys.platform == "linux" and kind == "BINARY" and own.is_file() else entry


def _is_unused(entry: Entry) -> bool:
    name, source, kind = entry
    path = PurePath(source if kind == "SYMLINK" else name).as_posix()
    if fnmatchcase(path, "PySide6/*translations/*"):  # Qt's buttons and dialogs, in Foreword's languages.
        languages = (catalogue.stem for catalogue in (ROOT / "resources" / "translations").glob("*.po"))
        return not any(fnmatchcase(path, f"*/qtbase_{language}[._]*") for language in languages)
    return any(fnmatchcase(path, pattern) for pattern in _UNUSED_FILES)


def _is_the_systems(entry: Entry) -> bool:
    name, source, kind = entry
    if sys.platform != "linux" or kind != "BINARY" or "site-packages" in Path(source).parts:
        return False
    return not any(fnmatchcase(name, f"lib{library}.so*") for library in _CARRIED_ON_LINUX)
