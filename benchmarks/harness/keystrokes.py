"""The requests that typing a text makes."""

from collections.abc import Sequence
from pathlib import Path

from benchmarks.harness.results import Missing, Outcome
from benchmarks.harness.servers import Server
from lmbuild.evaluation.typist import moments


def typed_into(servers: Sequence[Server], text: Path | Missing, before: str = "") -> list[dict[str, Outcome]]:
    """The median and p99 of each server. They take turns by paragraph, which shares out the noise."""
    if isinstance(text, Missing):
        return [{"median": text, "p99": text} for _ in servers]
    for paragraph in text.read_text(encoding="utf-8").splitlines(keepends=True):
        for server in servers:
            for typed, _ in moments(paragraph):
                server.ask({"text": before + typed, "n": 5})
        before += paragraph
    return [server.latencies() for server in servers]
