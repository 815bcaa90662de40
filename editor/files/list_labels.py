"""The bullet or number that stands before each item of a list."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from editor.files.formatted import Marker, Shape

_BULLETS = "•◦▪"
_NUMERALS = ("decimal", "lowerLetter", "lowerRoman")
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_LARGEST_IN_LETTERS = 3999


class ListLevel(NamedTuple):
    """In Word's terms."""

    numerals: str
    pattern: str
    """Such as `%1.%2)`, where each number stands for the count at that level."""
    start: int = 1
    counter: int = 0
    """Lists that have the same one go on from each other."""
    restarts: bool = False

    @property
    def marker(self) -> Marker:
        return Marker.BULLET if self.numerals == "bullet" else Marker.NUMBER


Lists = Mapping[tuple[int, int], ListLevel]
"""By list and level."""


def usual_level(marker: str, level: int, list_id: int = 0) -> ListLevel:
    """That of a list that was made here."""
    if marker == Marker.BULLET:
        return ListLevel("bullet", _BULLETS[level % 3], counter=list_id)
    return ListLevel(_NUMERALS[level % 3], f"%{level + 1}.", counter=list_id)


def list_labels(shapes: Iterable[Shape], lists: Lists) -> Iterator[str]:
    """One for each paragraph, and empty outside a list."""
    counters: dict[tuple[int, str], dict[int, int]] = {}
    begun: set[tuple[int, int]] = set()
    for shape in shapes:
        if not shape.marker:
            yield ""
            continue
        own, key = _level(shape, shape.level, lists), (shape.list_id, shape.level)
        counts = counters.setdefault((own.counter, shape.marker if shape.list_id < 0 else ""), {})
        goes_on = shape.level in counts and (key in begun or not own.restarts)
        counts[shape.level] = counts[shape.level] + 1 if goes_on else own.start
        begun.add(key)
        for above in range(shape.level):
            counts.setdefault(above, _level(shape, above, lists).start)
        for below in [level for level in counts if level > shape.level]:
            del counts[below]
        # A file's own bullet is mostly a letter of a symbol font.
        yield _BULLETS[shape.level % 3] if shape.marker == Marker.BULLET else _number(shape, counts, lists)


def _level(shape: Shape, level: int, lists: Lists) -> ListLevel:
    return lists.get((shape.list_id, level)) or usual_level(shape.marker, level, shape.list_id)


def _number(shape: Shape, counts: Mapping[int, int], lists: Lists) -> str:
    def count(found: re.Match[str]) -> str:
        level = int(found[1]) - 1
        return _numeral(counts.get(level, 1), _level(shape, level, lists).numerals)

    return re.sub(r"%([1-9])", count, _level(shape, shape.level, lists).pattern)


def _numeral(number: int, numerals: str) -> str:
    if not 0 < number <= _LARGEST_IN_LETTERS or not numerals.endswith(("Letter", "Roman")):
        return "" if numerals == "none" else f"{number:02}" if numerals == "decimalZero" else str(number)
    text = ""
    if numerals.endswith("Letter"):
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    else:
        for letters, value in _ROMAN.items():
            times, number = divmod(number, value)
            text += letters * times
    return text.upper() if numerals.startswith("upper") else text
