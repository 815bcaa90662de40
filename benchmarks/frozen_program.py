"""The program that `python -m installers` last froze, beside the source: size, start-up and suggestions.

Both sides run with the neural model if it is bundled.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import psutil

from benchmarks.harness import Inputs, Missing, Outcome, Result, Row, Target, in_turns, time_command
from benchmarks.harness.keystrokes import typed_into
from benchmarks.harness.servers import PREDICT, serving
from installers.driving.editor import WatchedEditor, users_environment
from installers.product import DIST, FROZEN, NAME, ROOT, is_small, program, size_limit
from lmbuild.evaluation.typist import moments
from predictor.neural.catalog import DEFAULT_NEURAL
from predictor.paths import cache

ONLY_WHEN_NAMED = True
_PROGRAMS = FROZEN / "Contents" / "MacOS" if sys.platform == "darwin" else FROZEN


def rows(inputs: Inputs) -> Iterator[Row]:
    if not _PROGRAMS.is_dir():
        yield Row("Start-up", "frozen program", "", Missing("run python -m installers"))
        return
    editor, predictor, builder = (
        str(program(_PROGRAMS, name)) for name in ("foreword", "foreword-predict", "lmbuild")
    )
    for file in sorted(DIST.glob(f"{NAME}-*")):
        size, limit = Result(file.stat().st_size / 1e6, "MB"), Target(value=size_limit(file) / 1e6)
        yield Row("Installer", "frozen program", file.name, size, target=limit)

    watched = [sys.executable, "-m", "installers.driving.watch"]
    frozen, source = in_turns(partial(_ready, [editor]), partial(_ready, watched), rounds=7)
    yield Row("Start-up", "frozen window", "empty", frozen, "from source", source, Target(ratio=1.3))
    frozen, source = in_turns(*(partial(time_command, *each, "See you ") for each in ([predictor], PREDICT)))
    yield Row("Start-up", "frozen command", "2 words", frozen, "from source", source)

    with serving([predictor, "--serve"]) as first, serving([*PREDICT, "--serve"]) as second:
        frozen, source = (each["median"] for each in typed_into([first, second], inputs.typed(1000)))
    yield Row("Request, median", "frozen --serve", "a new text", frozen, "from source", source)
    for switches in [[]] if is_small() else [[], ["--neural"]]:
        differing = _differing([[predictor, *switches], [*PREDICT, *switches]], inputs.typed(200))
        interface = " ".join(["frozen --serve", *switches])
        yield Row("Replies unlike the source's", interface, "200 words", differing, target=Target(value=0))

    for words in (100_000, 1_000_000):
        with tempfile.TemporaryDirectory() as out:
            frozen, source = (
                time_command(*each, "build", inputs.text(words), "--out", out, "--quiet")
                for each in ([builder], [sys.executable, "-m", "lmbuild"])
            )
        yield Row("Building", "frozen lmbuild", f"{words:,} words", frozen, "from source", source)


def _environment(home: str) -> dict[str, str]:
    return users_environment(Path(home)) | {
        "FOREWORD_CACHE": str(cache()),
        "PYTHONPATH": str(ROOT),
        "QT_QPA_PLATFORM": "offscreen",
    }


def _ready(editor: Sequence[str]) -> Result:
    """Until the chips are painted."""
    with tempfile.TemporaryDirectory() as home:
        settings = f"[neural]\nmodel={json.dumps(json.dumps('' if is_small() else DEFAULT_NEURAL))}\n"
        Path(home, "settings.ini").write_text(settings, encoding="utf-8")
        began = time.perf_counter()
        with WatchedEditor([*editor, "--watch", "--model=en"], _environment(home)) as watched:
            watched.until(lambda now: now.best)
            seconds = time.perf_counter() - began
            return Result(seconds, megabytes=psutil.Process(watched.process.pid).memory_info().rss / 1e6)


def _differing(predictors: Sequence[Sequence[str]], text: Path | Missing) -> Outcome:
    if isinstance(text, Missing):
        return text
    requests = [json.dumps({"text": typed}) for typed, _ in moments(text.read_text(encoding="utf-8"))]
    given, replies = "\n".join(requests).encode(), []
    for predictor in predictors:
        with tempfile.TemporaryDirectory() as home:
            output = subprocess.check_output([*predictor, "--serve"], input=given, env=_environment(home))
        replies.append(output.splitlines())
    return Result(sum(ours != theirs for ours, theirs in zip(*replies, strict=True)), "")
