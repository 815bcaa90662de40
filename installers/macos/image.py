"""Packs the application into a disk image, signed and notarised if there are credentials."""

import os
import platform
import subprocess
import tempfile
import time
from pathlib import Path

from installers.freezing.licences import FILE_NAME
from installers.macos.bundle import IDENTITY
from installers.product import FROZEN, NAME, installer

_TRIES = 5


def output() -> Path:
    return installer("macos-apple-silicon" if platform.machine() == "arm64" else "macos-intel", ".dmg")


def pack() -> Path:
    image, profile = output(), os.environ.get("FOREWORD_NOTARY_PROFILE") if IDENTITY else None
    # PyInstaller only warns when it fails to sign.
    _run("codesign", "--verify", "--deep", "--strict", FROZEN)
    with tempfile.TemporaryDirectory() as scratch:
        if profile:
            # With a ticket of its own, the application passes Gatekeeper offline once it is copied out.
            _run("ditto", "-c", "-k", "--keepParent", FROZEN, archive := Path(scratch, f"{NAME}.zip"))
            _notarise(archive, FROZEN, profile)
        volume = Path(scratch, "volume")
        _run("ditto", FROZEN, volume / FROZEN.name)
        _run("ditto", FROZEN / "Contents" / "Resources" / FILE_NAME, volume / FILE_NAME)
        (volume / "Applications").symlink_to("/Applications")
        _make_image(volume, image)
    if IDENTITY:
        _run("codesign", "--sign", IDENTITY, "--timestamp", image)
    if profile:
        _notarise(image, image, profile)
    return image


def _make_image(volume: Path, image: Path) -> None:
    command = ("hdiutil", "create", "-ov", "-fs", "HFS+", "-format", "ULMO", "-volname", NAME, "-srcfolder")
    for tries_left in reversed(range(_TRIES)):
        try:
            _run(*command, volume, image)
            return
        except subprocess.CalledProcessError:  # It is "busy" while macOS scans the new files.
            if not tries_left:
                raise
            time.sleep(10)


def _notarise(upload: Path, target: Path, profile: str) -> None:
    """If Apple refuses it, stapling fails."""
    keychain = os.environ.get("FOREWORD_NOTARY_KEYCHAIN")
    credentials = ["--keychain-profile", profile, *(["--keychain", keychain] if keychain else [])]
    _run("xcrun", "notarytool", "submit", upload, *credentials, "--wait")
    _run("xcrun", "stapler", "staple", target)


def _run(*command: str | Path) -> None:
    subprocess.run(command, check=True)
