"""Counts underlined words beside Aspell's: python -m benchmarks.underlines FILE..."""

import subprocess
import sys
from pathlib import Path

from predictor import Predictor


def main() -> None:
    checker = Predictor(personal=False).checker
    for path in map(Path, sys.argv[1:]):
        text = path.read_text(encoding="utf-8")
        command = ["aspell", "list", "--lang=en", "--encoding=utf-8"]
        flagged = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=True)
        print(
            f"{path.name}: Foreword {len(checker.unknown_words(text))}, Aspell {len(flagged.stdout.split())}"
        )


if __name__ == "__main__":
    main()
