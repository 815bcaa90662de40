"""Lines as positions in a text."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

REACH = 400
"""How far along its line a label is read. It keeps the time linear where a line is very long."""
_LINE = re.compile(r"^[^\S\n]*+\S.*", re.MULTILINE)


def line_around(text: str, position: int) -> Span:
    first, last = max(0, position - REACH), min(len(text), position + REACH)
    end = text.find("\n", position, last)
    return max(first, text.rfind("\n", first, position) + 1), last if end < 0 else end


def lines_after(text: str, line_end: int) -> Iterator[Span]:
    """Those that are not blank. There are none if the line goes on out of reach."""
    if text.startswith("\n", line_end):
        yield from (line.span() for line in _LINE.finditer(text, line_end))
