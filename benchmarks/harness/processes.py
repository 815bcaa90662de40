"""Runs each measurement in a process of its own, with an empty `FOREWORD_HOME`."""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import psutil

from benchmarks.harness.results import Missing, Outcome, Result

ROOT = Path(__file__).parents[2]
_LONGEST_RUN = 3600
_SAMPLE_SECONDS, _SAMPLES_A_CENSUS = 0.02, 25


def timed(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def measure(function: Callable[..., Result], *arguments: object) -> Outcome:
    """Calls a module-level function in a new process, and adds the peak memory to its result."""
    return measure_all(_alone, function, *arguments)[""]


def _alone(function: Callable[..., Result], *arguments: object) -> dict[str, Result]:
    return {"": function(*arguments)}


def measure_all(function: Callable[..., Mapping[str, Result]], *arguments: object) -> Mapping[str, Outcome]:
    """For a function that gives several results by name. If it cannot run, every name gives the reason."""
    if missing := _first_missing(arguments):
        return defaultdict(lambda: missing)
    with tempfile.TemporaryDirectory() as folder:
        call, answer = Path(folder, "call"), Path(folder, "answer")
        call.write_bytes(pickle.dumps((function, arguments)))
        run = time_command(sys.executable, "-m", "benchmarks.harness.worker", call, answer)
        if isinstance(run, Missing):
            return defaultdict(lambda: run)
        results: dict[str, Result] = pickle.loads(answer.read_bytes())
    return {
        name: replace(result, megabytes=run.megabytes) if result.megabytes is None else result
        for name, result in results.items()
    }


def time_command(
    *command: str | Path | Missing, until_line: bool = False, environment: Mapping[str, str] | None = None
) -> Outcome:
    """Times a command to its end, or to its first line of output, after which it is killed."""
    if missing := _first_missing(command):
        return missing
    try:
        with running(*map(str, command), environment=environment) as run:
            assert run.process.stdout
            if until_line and run.process.stdout.readline():
                return run.result()
            run.process.communicate()
            return run.failure() if run.process.returncode or until_line else run.result()
    except OSError as error:
        return Missing(f"{command[0]}: {error.strerror}")


def in_turns(*measurements: Callable[[], Outcome], rounds: int = 5) -> list[Outcome]:
    """The median of each. Taking turns shares out the noise, after one round that only warms the caches."""
    taken = [[measurement() for measurement in measurements] for _ in range(rounds + 1)][1:]
    return [
        _first_missing(outcomes) or sorted(outcomes, key=lambda result: result.value)[rounds // 2]
        for outcomes in zip(*taken, strict=True)
    ]


@dataclass
class Run:
    process: subprocess.Popen[bytes]
    errors: Path
    began: float
    peak: int = 0

    def result(self) -> Result:
        """The time and the peak memory so far."""
        seconds = time.perf_counter() - self.began
        with suppress(psutil.Error):
            self.peak = max(self.peak, psutil.Process(self.process.pid).memory_info().rss)
        return Result(seconds, megabytes=self.peak / 1e6)

    def failure(self) -> Missing:
        lines = self.errors.read_text(encoding="utf-8", errors="replace").strip().splitlines()
        print(*lines[-30:], sep="\n", file=sys.stderr)
        return Missing(lines[-1][:200] if lines else f"exit status {self.process.poll()}", failed=True)


@contextmanager
def running(*command: str, environment: Mapping[str, str] | None = None) -> Iterator[Run]:
    """A process with pipes to its input and output, which is killed when the block ends."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        errors, home = Path(folder, "errors"), Path(folder, "home")
        home.mkdir()
        variables = {**os.environ, "FOREWORD_HOME": str(home), "PYTHONPATH": str(ROOT), **(environment or {})}
        variables.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed program is not compiled at each start.
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with errors.open("wb") as log:
            began = time.perf_counter()
            process = subprocess.Popen(command, env=variables, stderr=log, **pipes)
        run, ended = Run(process, errors, began), threading.Event()
        watcher = threading.Thread(target=_watch, args=(run, ended))
        watcher.start()
        with suppress(BrokenPipeError), process:
            try:
                yield run
            finally:
                ended.set()
                watcher.join()
                process.kill()


def _watch(run: Run, ended: threading.Event) -> None:
    family: list[psutil.Process] = []
    samples = 0
    while not ended.wait(_SAMPLE_SECONDS):
        if time.perf_counter() - run.began > _LONGEST_RUN:
            run.process.kill()
        if not samples % _SAMPLES_A_CENSUS:
            with suppress(psutil.Error):
                parent = psutil.Process(run.process.pid)
                family = [parent, *parent.children(recursive=True)]
        samples += 1
        run.peak = max(run.peak, sum(map(_resident, family)))


def _resident(process: psutil.Process) -> int:
    try:
        return process.memory_info().rss
    except psutil.Error:
        return 0


def _first_missing(values: tuple[object, ...]) -> Missing | None:
    return next((value for value in values if isinstance(value, Missing)), None)
