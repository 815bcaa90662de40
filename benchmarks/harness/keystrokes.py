"""The requests that typing a text makes."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.harness.results import Missing, Outcome
from benchmarks.harness.servers import Server
from predictor.text.words import WORD

_LETTERS_TYPED = 3


def keystrokes(paragraph: str) -> Iterator[str]:
    """The text before the caret at each word's first three letters, by when most words have been offered."""
    for word in WORD.finditer(paragraph):
        for caret in range(word.start(), min(word.start() + _LETTERS_TYPED, word.end())):
            yield paragraph[:caret]


def typed_into(servers: Sequence[Server], text: Path | Missing, before: str = "") -> list[dict[str, Outcome]]:
    """The median and p99 of each server. They take turns by paragraph, which shares out the noise."""
    if isinstance(text, Missing):
        return [{"median": text, "p99": text} for _ in servers]
    for paragraph in text.read_text(encoding="utf-8").splitlines(keepends=True):
        for server in servers:
            for typed in keystrokes(paragraph):
                server.ask({"text": before + typed, "n": 5})
        before += paragraph
    return [server.latencies() for server in servers]
