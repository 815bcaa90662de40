"""The text around a caret, from the forms in which Windows and macOS give it to that of a `Snapshot`."""

import re
from dataclasses import replace

from editor.anywhere.snapshot import AFTER, BEFORE, Snapshot

_LINE_END = re.compile("\r\n|[\r\v\f\a\u2028\u2029]")  # Word ends a table's cell with \a.


def with_text(field: Snapshot, before: str, after: str, *, has_selection: bool) -> Snapshot:
    before, after = _clean(before)[-BEFORE:], _clean(after)[:AFTER]
    return replace(field, before=before, after=after, has_selection=has_selection)


def around(text: str, start: int, end: int) -> tuple[str, str]:
    """What is near either end of a selection, whose positions count UTF-16 units."""
    units = utf16(text)
    before, after = units[2 * max(start - BEFORE, 0) : 2 * start], units[2 * end : 2 * (end + AFTER)]
    return before.decode("utf-16-le", "ignore"), after.decode("utf-16-le", "ignore")


def utf16(text: str) -> bytes:
    return text.encode("utf-16-le", "surrogatepass")


def _clean(text: str) -> str:
    """The edge of a range may cut an emoji in half, and that half is dropped."""
    return _LINE_END.sub("\n", utf16(text).decode("utf-16-le", "ignore"))
