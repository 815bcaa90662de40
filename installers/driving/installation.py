"""Runs this system's installer and uninstaller, without questions."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from installers.product import NAME, packer


class Installation:
    """Goes under `home`, except on Windows, which has one Start menu and one registry for each user."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.file: Path = packer().output()
        if sys.platform == "win32":
            self.programs = Path(os.environ["LOCALAPPDATA"], "Programs", NAME)
            self.menu_entry = Path(os.environ["APPDATA"], f"Microsoft/Windows/Start Menu/Programs/{NAME}.lnk")
            self.words = Path(os.environ["LOCALAPPDATA"], NAME)
        elif sys.platform == "darwin":
            self.menu_entry = home / "Applications" / f"{NAME}.app"
            self.programs = self.menu_entry / "Contents" / "MacOS"
            self.words = home / "Library" / "Application Support" / NAME
        else:
            self.programs = home / ".local/lib/foreword"
            self.menu_entry = home / ".local/share/applications/foreword.desktop"
            self.words = home / ".local/share" / NAME

    def install(self) -> None:
        if sys.platform == "win32":
            self._run(self.file, "/S")
        elif sys.platform == "darwin":
            volume = self.home / "volume"
            self._run("hdiutil", "attach", self.file, "-nobrowse", "-readonly", "-mountpoint", volume)
            try:
                shutil.rmtree(self.menu_entry, ignore_errors=True)
                self._run("ditto", volume / self.menu_entry.name, self.menu_entry)
            finally:
                self._run("hdiutil", "detach", "-force", volume)
        else:
            if not (self.home / NAME).exists():
                self._run("tar", "-xf", self.file, "-C", self.home)
            self._run(self.home / NAME / "install.sh")

    def remove(self) -> None:
        if sys.platform == "win32":
            self._run(self.programs / "uninstall.exe", "/S")
            # It hands over to a copy of itself, and returns at once.
            deadline = time.monotonic() + 60
            while (self.programs.exists() or self.menu_entry.exists()) and time.monotonic() < deadline:
                time.sleep(0.2)
            time.sleep(1)
        elif sys.platform == "darwin":
            shutil.rmtree(self.menu_entry)
        else:
            self._run(self.programs / "install.sh", "--remove")

    def _run(self, *command: str | Path) -> None:
        environment = os.environ | {"HOME": str(self.home), "XDG_CONFIG_HOME": "", "XDG_DATA_HOME": ""}
        subprocess.run(command, env=environment, check=True, timeout=600)
