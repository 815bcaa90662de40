"""From a key to its painted letter, beside a bare QPlainTextEdit given the same keys, and to its chips."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.harness import Inputs, Result, Row, Target, measure_all
from benchmarks.harness.results import Outcome
from benchmarks.window import stage
from benchmarks.window.clock import wait
from benchmarks.window.stage import BARE, LARGE, MEGABYTE
from benchmarks.window.stopwatch import Stopwatch

if TYPE_CHECKING:
    from editor.window.main import MainWindow

KEYS, _CHIPS = 400, 100
_PARAGRAPH = 40_000
# Each text's size, and the width of its lines.
_TEXTS = {
    "empty": (0, 1),
    "1 MB": (MEGABYTE, 600),
    "10 MB": (LARGE, 600),
    "paragraph": (_PARAGRAPH, 2 * _PARAGRAPH),
}
PLACES = {"end": 1, "middle": 0.5, "start": 0}


def rows(inputs: Inputs) -> Iterator[Row]:
    for name in _TEXTS:
        found = measure_all(_type, stage.source(inputs), inputs.typed(1000), name)
        for place in _places(name):
            yield from rows_for(f"{name}, {place}" if name != "empty" else name, place, found)
        if name in ("empty", "10 MB"):
            yield Row("Accepting, p99", "window", name, found["take"], f"{BARE}, a key", found["bare take"])


def rows_for(size: str, place: str, found: Mapping[str, Outcome]) -> Iterator[Row]:
    yield Row(
        "Letter, p99", "window", size, found[place], BARE, found[f"bare {place}"], Target(excess=0.0015)
    )
    yield Row("Chips, p99", "window", size, found[f"chips {place}"], target=Target(0.016))


class SideBySide:
    """The editor's page and a bare one with the same text, which get each key in turn."""

    def __init__(self, window: MainWindow) -> None:
        self._size, bare = window.page.lines.size, stage.bare(window.page.lines.text())
        bare.resize(window.page.viewport().size())
        bare.move(window.frameGeometry().topRight())
        window.activateWindow()
        self._pages = window.page, bare
        self._ours, self._theirs = Stopwatch(window.page, window.suggestions), Stopwatch(bare)

    def type_at(self, places: Iterable[str], keys: str) -> dict[str, Result]:
        results: dict[str, Result] = {}
        for place in places:
            for page in self._pages:
                cursor = page.textCursor()
                cursor.setPosition(int(self._size * PLACES[place]))
                page.setTextCursor(cursor)
            wait(0.5)
            results |= self.compare(place, zip(keys, keys, strict=True))
        return results

    def compare(self, name: str, keys: Iterable[tuple[str, str]]) -> dict[str, Result]:
        for ours, theirs in keys:
            self._ours.press(ours)
            self._theirs.press(theirs)
        (letter, chips), (bare,) = self._ours.results(), self._theirs.results()
        # The two share a process, so its memory says nothing of the bare one.
        bare = Result(bare.value, megabytes=0, note=bare.note)
        return {name: letter, f"chips {name}": chips, f"bare {name}": bare}


def _places(name: str) -> list[str]:
    return list(PLACES)[: 1 if name == "empty" else None]


def _type(source: Path, typed: Path, name: str) -> dict[str, Result]:
    window, keys = stage.editor(), stage.keys(typed, KEYS)
    window.files.open(stage.file_of(stage.prose(source, *_TEXTS[name])))
    both = SideBySide(window)
    results = both.type_at(_places(name), keys)
    return results | both.compare("take", ((f"F{1 + turn % 3}", keys[turn]) for turn in range(_CHIPS)))
