"""Where all three frozen programs start. The executable's name tells them apart."""

import multiprocessing
import sys
from pathlib import Path


def main() -> int:
    multiprocessing.freeze_support()
    match Path(sys.executable).stem.lower(), sys.argv[1:2]:
        case "lmbuild", _:
            from lmbuild.cli import main
        case "foreword-predict", _:
            from predictor.cli import main
        case _, ["--watch" | "--parts"]:
            from installers.driving.watch import main
        case _:
            from editor.start import main
    return main()


if __name__ == "__main__":
    sys.exit(main())
