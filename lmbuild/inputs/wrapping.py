"""Undoes hard wrapping, so that a line is a paragraph again."""

import re
from collections.abc import Iterable, Iterator

_WIDTHS = range(30, 133)
# Wrapping by eye or in a proportional font leaves lines a little short.
_FULL = 0.85
_STOP = re.compile(r"[.!?…][\"'”’»)]*$")
_ANY_STOP = re.compile(r"\w[.!?]")
_ITEM = re.compile(r"\s*(?:[-*+•>|]|#+|\d{1,2}[.)])\s")
_LONGEST_PARAGRAPH = 1 << 16


def unwrapped(blocks: Iterable[str]) -> Iterator[str]:
    """Text that is not wrapped, such as a message or a sentence on each line, passes unchanged."""
    held = ""
    for block in blocks:
        text = held + block
        lines = [line.rstrip() for line in text.split("\n")]
        joins = _wrapped_lines(lines)
        if not joins:
            held = ""
            yield text
            continue
        for number in joins:
            lines[number + 1] = lines[number + 1].lstrip()
        text = "".join(line + (" " if number in joins else "\n") for number, line in enumerate(lines[:-1]))
        # The last paragraph may go on in the next block, so its lines wait for it.
        first = len(lines) - 2
        while first - 1 in joins:
            first -= 1
        held = "\n".join(lines[first:])
        if len(held) > _LONGEST_PARAGRAPH:
            held = ""
        last_paragraph = text[len(text) - len(held) :]
        yield text[: len(text) - len(held)]
    if held:
        yield last_paragraph


def _wrapped_lines(lines: list[str]) -> set[int]:
    """The lines that end only because the next word did not fit."""
    lengths = sorted(filter(None, map(len, lines)))
    if len(lengths) < 3 or (width := lengths[int(0.95 * len(lengths))]) not in _WIDTHS:
        return set()
    followed = [
        number
        for number in range(len(lines) - 1)
        if lines[number] and lines[number + 1] and not _ITEM.match(lines[number + 1])
    ]
    full = [
        number
        for number in followed
        if len(lines[number]) + 1 + len(lines[number + 1].split(maxsplit=1)[0]) > _FULL * width
    ]
    if len(full) < max(2, 0.6 * len(followed)):
        return set()
    run_on = sum(not _STOP.search(lines[n][-8:]) and lines[n + 1].lstrip()[0].islower() for n in full)
    is_prose = sum(1 for line in lines if _ANY_STOP.search(line)) >= 0.1 * len(lengths)
    return set(full) if is_prose and run_on >= 0.4 * len(full) else set()
