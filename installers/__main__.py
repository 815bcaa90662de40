"""`python -m installers`: makes this system's installer in `dist`."""

import argparse
import os
import subprocess
import sys

import run
from installers.product import BUILD, DIST, FROZEN, ROOT, packer

_PINS = "installers/pins.txt"
_STEPS = ("setup", "freeze", "pack", "test")


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m installers", description="Makes an installer in dist.")
    parser.add_argument("--small", action="store_true", help="leave out the neural model")
    parser.add_argument("--test", action="store_true", help="then install it, and run the smoke test")
    parser.add_argument("--only", choices=_STEPS, help="run one step")
    parser.add_argument("--here", action="store_true", help="use this Python's libraries, and set up nothing")
    options = parser.parse_args(arguments)
    if not options.here:
        _install_pins()
        return run.run("python", "-m", "installers", "--here", *arguments, cwd=ROOT)

    steps = [options.only] if options.only else _STEPS if options.test else _STEPS[:-1]
    if "freeze" in steps:
        folders = (f"--distpath={DIST}", f"--workpath={BUILD / 'pyinstaller'}")
        edition = ["--small"] * options.small
        _python("PyInstaller", "--noconfirm", "--log-level=WARN", *folders, "build.spec", "--", *edition)
    if "pack" in steps:
        if not FROZEN.exists():
            sys.exit("There is nothing to pack. Run the freeze step first.")
        made = packer().pack()
        print(f"Made {made.relative_to(ROOT)}, {made.stat().st_size / 1e6:.0f} MB.", flush=True)
    if "test" in steps:
        _python("pytest", "-v", "tests/installers/smoke.py")
    return 0


def _install_pins() -> None:
    os.environ["PIP_CONSTRAINT"] = _PINS
    run.require([])
    run.install(".[dev]")
    if run.run("python", "-m", "pip", "install", "--quiet", "--requirement", _PINS, cwd=ROOT):
        sys.exit(f"The libraries in {_PINS} could not be installed.")


def _python(*arguments: str) -> None:
    subprocess.run([sys.executable, "-m", *arguments], cwd=ROOT, check=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except subprocess.CalledProcessError as error:
        sys.exit(f"A step failed with status {error.returncode}. Its own message is above.")
    except KeyboardInterrupt:
        sys.exit(130)
