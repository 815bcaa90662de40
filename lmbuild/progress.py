"""What a build tells the user, or the program that started it, while it runs."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Advance = Callable[[float], object]

_JSON_INTERVAL = 0.1


class Progress:
    """Numbered stages. This kind says nothing at all."""

    def __init__(self) -> None:
        self.stages = 0
        self.started = 0

    @contextmanager
    def stage(self, title: str, total: float) -> Iterator[Advance]:
        """The amounts given to the function that it yields should add up to `total`."""
        self.started += 1
        done = 0.0
        with self._shown(title) as show:

            def advance(amount: float) -> None:
                nonlocal done
                done += amount
                show(min(done / total, 1) if total else 0)

            yield advance
            show(1)

    @contextmanager
    def _shown(self, title: str) -> Iterator[Callable[[float], object]]:
        yield lambda _: None

    def note(self, message: str) -> None:
        pass

    def done(self, summary: str) -> None:
        pass

    def failed(self, message: str) -> None:
        """For a program. A person gets the message on standard error in any case."""


class MessagesOnly(Progress):
    def note(self, message: str) -> None:
        print(f"Note: {message}", file=sys.stderr)

    def done(self, summary: str) -> None:
        print(summary)


class ProgressBars(MessagesOnly):
    """A bar for each stage, on standard error."""

    @contextmanager
    def _shown(self, title: str) -> Iterator[Callable[[float], object]]:
        from tqdm import tqdm

        with tqdm(
            desc=f"{self.started}/{self.stages} {title:<20}",
            total=1000,
            bar_format="{desc} {percentage:3.0f}%|{bar}| {elapsed}<{remaining}",
            # A log file should not fill up with redrawn bars.
            mininterval=0.1 if sys.stderr.isatty() else 10,
        ) as bar:
            yield lambda share: bar.update(int(1000 * share) - bar.n)

    def note(self, message: str) -> None:
        from tqdm import tqdm

        tqdm.write(f"Note: {message}", file=sys.stderr)


class JsonLines(Progress):
    """An event a line on standard output, as docs/building/models.md describes."""

    @contextmanager
    def _shown(self, title: str) -> Iterator[Callable[[float], object]]:
        last = -_JSON_INTERVAL

        def show(share: float) -> None:
            nonlocal last
            if share == 1 or time.monotonic() - last >= _JSON_INTERVAL:
                last = time.monotonic()
                fraction = round((self.started - 1 + share) / self.stages, 4)
                self._send("progress", stage=self.started, stages=self.stages, title=title, fraction=fraction)

        show(0)
        yield show

    def note(self, message: str) -> None:
        self._send("note", message=message)

    def done(self, summary: str) -> None:
        self._send("done", message=summary)

    def failed(self, message: str) -> None:
        self._send("error", message=message)

    def _send(self, event: str, **fields: object) -> None:
        print(json.dumps({"event": event, **fields}), flush=True)


STYLES: dict[str, type[Progress]] = {"bars": ProgressBars, "json": JsonLines, "none": MessagesOnly}
