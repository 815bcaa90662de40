"""Cuts text into lines, and gives each line its own end back."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from editor.files.alignment import origins
from editor.files.batches import batches, pieces
from editor.files.limits import check_line_count
from predictor.translation import tr

NAMES = {"\n": "LF", "\r\n": "CRLF", "\r": "CR"}
# Qt starts a new paragraph at these too, and forgets which character it was.
_RARE_ENDS = "\u2029\ufdd0\ufdd1"
_ANY_END = re.compile(f"(\r\n|[\n\r{_RARE_ENDS}])")


@dataclass(frozen=True)
class LineEnds:
    usual: str
    """What a new line ends in."""
    lines: Sequence[str] = ()
    ends: Sequence[str] = ()
    """With `lines`, the file as it was read. Kept only if its line ends are mixed."""

    @property
    def name(self) -> str:
        return tr("Mixed line ends") if self.ends else NAMES[self.usual]

    def joined(self, lines: Sequence[str]) -> Iterator[str]:
        """The text, in pieces."""
        if not self.ends:
            return pieces(lines, self.usual)
        old_ends = [*self.ends, self.usual]
        ends = [self.usual if at is None else old_ends[at] for at in origins(self.lines, lines)]
        ends[-1] = ""
        for number in range(1, len(lines)):
            # CR, an empty line and LF would read back as one CRLF, and lose the line.
            if ends[number - 1] == "\r" and not lines[number] and ends[number] == "\n":
                ends[number] = "\r\n"
        return ("".join(map(str.__add__, lines[part], ends[part], strict=True)) for part in batches(lines))


def split_lines(
    parts: Iterable[str], default_end: str = "\n", *, limited: bool = True
) -> tuple[list[str], LineEnds]:
    """The lines of a text that is cut into parts, though not within a CRLF, without their ends.

    A final line end gives a last, empty line. Raises `FileError` as soon as there are too many,
    if they are `limited`.
    """
    lines, ends, counts = [""], list[str](), Counter[str]()
    for part in parts:
        new_lines, new_ends = _split(part)
        lines[-1] += new_lines[0]
        lines += new_lines[1:]
        ends += new_ends
        counts.update(new_ends)
        if limited:
            check_line_count(len(lines))
    usual = max(NAMES, key=counts.__getitem__) if ends else default_end
    return lines, LineEnds(usual) if counts[usual] == len(ends) else LineEnds(usual, tuple(lines), ends)


def _split(text: str) -> tuple[list[str], list[str]]:
    """The pattern is slow, so it is kept for mixed ends."""
    end = "\r\n" if "\r" in text else "\n"
    lines = text.split(end)
    is_uniform = end == "\n" or text.count("\r") == text.count("\n") == len(lines) - 1
    if is_uniform and not any(rare in text for rare in _RARE_ENDS):
        return lines, [end] * (len(lines) - 1)
    cut = _ANY_END.split(text)
    return cut[::2], cut[1::2]


def is_one_line(text: str) -> bool:
    return not _ANY_END.search(text)
