"""Packs the frozen program with NSIS."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from installers.product import COPYRIGHT, FROZEN, ICONS, VERSION, installer


def output() -> Path:
    return installer("windows-x64", "-setup.exe")


def pack(target: str = "x86-unicode") -> Path:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    makensis = shutil.which("makensis") or shutil.which("makensis", path=usual)
    if not makensis:
        sys.exit("NSIS is not installed. Windows: winget install NSIS.NSIS. Debian: sudo apt install nsis")
    values = {
        "COPYRIGHT": COPYRIGHT,
        "FROZEN": FROZEN,
        "ICON": ICONS / "foreword.ico",
        "KILOBYTES": sum(path.stat().st_size for path in FROZEN.rglob("*")) // 1024,
        "OUTPUT": output(),
        "PANEL": ICONS / "panel.bmp",
        "TARGET": target,
        "VERSION": VERSION,
    }
    if weights := next(FROZEN.glob("_internal/resources/neural/*/weights.bin"), None):
        values["NEURAL"] = weights.parent.name
    defines = [f"-D{name}={value}" for name, value in values.items()]
    script = Path(__file__).with_name("setup.nsi")
    subprocess.run([makensis, "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, script], check=True)
    return output()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", required=True, help="NSIS's name for the installer's own architecture")
    print(f"Made {pack(parser.parse_args().target)}.")
