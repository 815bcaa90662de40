"""What a build tells the user while it runs."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

Advance = Callable[[int], object]


class Progress:
    """Numbered stages with a bar each, on standard error."""

    def __init__(self, stages: int, *, quiet: bool = False) -> None:
        self._stages = stages
        self._quiet = quiet
        self._started = 0

    @contextmanager
    def stage(self, title: str, total: int) -> Iterator[Advance]:
        self._started += 1
        with tqdm(
            desc=f"{self._started}/{self._stages} {title:<20}",
            total=max(total, 1),
            bar_format="{desc} {percentage:3.0f}%|{bar}| {elapsed}<{remaining}",
            disable=self._quiet,
            # A log file should not fill up with redrawn bars.
            mininterval=0.1 if sys.stderr.isatty() else 10,
        ) as bar:
            yield bar.update
            bar.update(max(total, 1) - bar.n)

    def note(self, message: str) -> None:
        tqdm.write(f"Note: {message}", file=sys.stderr)
