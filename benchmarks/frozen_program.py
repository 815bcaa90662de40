"""Sets the frozen program beside the source: size, start-up and suggestions.

Build it first, with `python -m installers`. Both sides run with the neural model if it is bundled.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from installers.driving.editor import WatchedEditor, users_environment
from installers.product import DIST, FROZEN, NAME, ROOT, is_small, program, size_limit
from predictor.neural.catalog import DEFAULT_NEURAL
from predictor.paths import cache

Command = Sequence[str | Path]
PROGRAMS = FROZEN / "Contents" / "MacOS" if sys.platform == "darwin" else FROZEN


def environment(home: str) -> dict[str, str]:
    return users_environment(Path(home)) | {
        "FOREWORD_CACHE": str(cache()),
        "PYTHONPATH": str(ROOT),
        "QT_QPA_PLATFORM": "offscreen",
    }


def start(editor: Command) -> float:
    """Seconds until the chips are painted."""
    with tempfile.TemporaryDirectory() as home:
        settings = f"[neural]\nmodel={json.dumps(json.dumps('' if is_small() else DEFAULT_NEURAL))}\n"
        Path(home, "settings.ini").write_text(settings, encoding="utf-8")
        began = time.perf_counter()
        with WatchedEditor([*editor, "--watch", "--model=en"], environment(home)) as watched:
            watched.until(lambda now: now.best)
            return time.perf_counter() - began


def suggestions(predictor: Command, texts: list[str], *options: str) -> list[bytes]:
    requests = "".join(json.dumps({"text": text}) + "\n" for text in texts).encode()
    with tempfile.TemporaryDirectory() as home:
        command = [*predictor, "--serve", *options]
        return subprocess.check_output(command, input=requests, env=environment(home)).splitlines()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", nargs="?", type=Path, default=ROOT / "docs" / "writing.md")
    parser.add_argument("--keys", type=int, default=600, help="how much of the text to type")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    if not PROGRAMS.is_dir():
        sys.exit("There is no frozen program in dist. Run: python -m installers")

    for file in sorted(DIST.glob(f"{NAME}-*")):
        print(f"{file.name}: {file.stat().st_size / 1e6:.0f} MB, of {size_limit(file) / 1e6:.0f} allowed")

    editors: list[Command] = [
        [program(PROGRAMS, "foreword")],
        [sys.executable, "-m", "installers.driving.watch"],
    ]
    # The first round only warms the caches.
    rounds = [[start(editor) for editor in editors] for _ in range(options.rounds + 1)][1:]
    frozen, source = map(statistics.median, zip(*rounds, strict=True))
    print(f"ready: frozen {frozen:.3f} s, source {source:.3f} s: {frozen / source:.2f}x, of 1.3 allowed")

    text = options.text.read_text(encoding="utf-8")[: options.keys]
    texts = [text[:end] for end in range(len(text))]
    predictors: list[Command] = [[program(PROGRAMS, "foreword-predict")], [sys.executable, "-m", "predictor"]]
    for name, switches in {"n-gram": (), "neural": ("--neural",)}.items():
        replies = (suggestions(predictor, texts, *switches) for predictor in predictors)
        same = sum(ours == theirs for ours, theirs in zip(*replies, strict=True))
        print(f"{name} suggestions: the same at {same} of {len(texts)} keys")


if __name__ == "__main__":
    main()
