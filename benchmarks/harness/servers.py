"""A predictor in another process, behind the protocol of `foreword-predict --serve`."""

import json
import shutil
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles

from benchmarks.harness.processes import Run, running
from benchmarks.harness.results import Missing, Outcome, Result

PREDICT = [sys.executable, "-m", "predictor"]
SERVE = [*PREDICT, "--serve"]


class Server:
    def __init__(self, run: Run | Missing) -> None:
        self._run = run
        self.times: list[float] = []

    def ask(self, request: Mapping[str, object]) -> list[str]:
        """Returns any suggestions."""
        if isinstance(self._run, Missing):
            return []
        process, line = self._run.process, json.dumps(request).encode() + b"\n"
        assert process.stdin
        assert process.stdout
        began = time.perf_counter()
        try:
            process.stdin.write(line)
            process.stdin.flush()
            reply = process.stdout.readline()
        except OSError:
            reply = b""
        self.times.append(time.perf_counter() - began)
        answer = json.loads(reply or b"{}")
        if not reply or "error" in answer:
            self._run = Missing(answer["error"], failed=True) if reply else self._run.failure()
        return list(answer.get("suggestions", []))

    def since_start(self) -> Outcome:
        return self._run if isinstance(self._run, Missing) else self._run.result()

    def outcome(self, seconds: float) -> Outcome:
        """`seconds` with the server's memory, unless it has failed."""
        so_far = self.since_start()
        return replace(so_far, value=seconds) if isinstance(so_far, Result) else so_far

    def latencies(self) -> dict[str, Outcome]:
        return {name: self.outcome(value) for name, value in summary(self.times or [0, 0]).items()}


@contextmanager
def serving(
    command: Sequence[str] | Missing, environment: Mapping[str, str] | None = None
) -> Iterator[Server]:
    """The server has answered its first request when the block begins."""
    if isinstance(command, Missing):
        yield Server(command)
    elif not shutil.which(command[0]):
        yield Server(Missing(f"there is no program {command[0]}"))
    else:
        with running(*command, environment=environment) as run:
            server = Server(run)
            server.ask({"text": "", "n": 5})
            server.times.clear()
            yield server


def first_reply(command: Sequence[str] | Missing, environment: Mapping[str, str] | None = None) -> Outcome:
    with serving(command, environment) as server:
        return server.since_start()


def one_request(command: Sequence[str] | Missing, kind: str, text: Path | Missing) -> Outcome:
    """The time that a new server takes to `learn` or `check` a text."""
    if isinstance(text, Missing):
        return text
    with serving(command) as server:
        server.ask({kind: text.read_text(encoding="utf-8")})
        return server.outcome(sum(server.times))


def summary(times: Sequence[float]) -> dict[str, float]:
    return {"median": median(times), "p99": quantiles(times, n=100, method="inclusive")[98]}
