# PyInstaller's recipe for Windows, macOS and Linux: three programs that share one folder of libraries.
# `python -m installers` runs it. By hand: pyinstaller build.spec [-- --small]
# ruff: noqa: F821

import argparse
import sys
from pathlib import Path

sys.path.insert(0, SPECPATH)

from installers.freezing import contents
from installers.freezing.icons import draw_icon
from installers.freezing.licences import write_licences
from installers.macos import bundle
from installers.product import NAME, PROGRAMS, ROOT, VERSION
from installers.windows.version import version_resource

parser = argparse.ArgumentParser(prog="pyinstaller build.spec --")
parser.add_argument("--small", action="store_true", help="leave out the neural model")
options = parser.parse_args()
icon = None if sys.platform == "linux" else str(draw_icon())

found = Analysis(
    [str(ROOT / "installers" / "freezing" / "start.py")],
    pathex=[str(ROOT)],
    hookspath=[str(ROOT / "installers" / "freezing" / "hooks")],
    datas=contents.resources(small=options.small),
    hiddenimports=contents.own_modules(),
    excludes=contents.UNUSED_MODULES,
    noarchive=True,  # Otherwise each of the three programs holds a copy of every module.
)
files = contents.needed(found.binaries + found.datas)
licences = write_licences(map(contents.origin, found.scripts + files), Path(workpath))

modules = PYZ(found.pure)
programs = [
    EXE(
        modules,
        contents.start_up(found.scripts, program),
        name=program,
        exclude_binaries=True,
        console=program != "foreword",
        icon=icon,
        version=version_resource(program) if sys.platform == "win32" else None,
        upx=False,
        codesign_identity=bundle.IDENTITY,
        entitlements_file=bundle.ENTITLEMENTS,
    )
    for program in PROGRAMS
]
folder = COLLECT(*programs, files, name=NAME, upx=False)

if sys.platform == "linux":
    contents.strip_python(Path(folder.name))
if sys.platform == "darwin":
    BUNDLE(
        folder,
        [(licences.name, str(licences), "DATA")],
        name=f"{NAME}.app",
        icon=icon,
        version=VERSION,
        bundle_identifier=bundle.IDENTIFIER,
        info_plist=bundle.info_plist(source for _, source, kind in files if kind == "BINARY"),
    )
else:
    licences.copy_into(folder.name)  # Beside the programs, where it is seen.
