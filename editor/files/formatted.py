"""Formatted text, apart from any file format or widget: paragraphs that are made of styled runs.

Numbers such as `source` point into the Word file that the text was read from. They let a save bring
back all that is not shown. NONE means that there is no counterpart in that file.
"""

from collections.abc import Iterable
from enum import Enum, StrEnum, auto
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from editor.files.line_ends import is_one_line

NONE = -1
OBJECT = "\ufffc"
"""Stands in the text for a picture, a note or the like."""
LINE_BREAK = "\u2028"
DEEPEST_LEVEL = 8
EMPHASES = ("bold", "italic", "underline")
"""The fields of a style that the writer can switch."""
_MOST_CELLS = 1_000_000


class Marker(StrEnum):
    """What stands before the items of a list."""

    NONE = ""
    BULLET = auto()
    NUMBER = auto()


class Style(NamedTuple):
    """How a run looks, whether it has that of its own or from a named style."""

    bold: bool = False
    italic: bool = False
    underline: bool = False
    strike: bool = False
    script: int = 0
    """1 for superscript and -1 for subscript."""
    closed: bool = False
    """Whether it is a link or the like, which typing at its ends does not extend."""
    source: int = NONE
    """Its font, colour, link and so on."""
    embedded: int = NONE
    """What an OBJECT character stands for."""

    def portable(self) -> Style:
        return Style(self.bold, self.italic, self.underline)

    def switched(self, **emphases: Any) -> Style:
        return self._replace(**emphases)


class Run(NamedTuple):
    text: str
    style: Style = Style()


class Shape(NamedTuple):
    """How a paragraph looks, and where it belongs."""

    heading: int = 0
    marker: str = Marker.NONE
    list_id: int = 0
    """Items with the same one are numbered together. It is negative for a list that the file lacks."""
    level: int = 0
    align: str = ""
    """Empty, `center` or `end`."""
    is_title: bool = False
    source: int = NONE
    """The number of the file's paragraph whose spacing and borders it copies."""
    place: int = NONE
    """The number of the file's paragraph that it was read or split from."""
    cell: tuple[int, ...] = ()
    """Table, row and column, and those again for each table within that cell."""
    blank: Style = Style()
    """The style that typing gets while the paragraph is empty."""

    def portable(self) -> Shape:
        list_id = -abs(self.list_id)
        return Shape(self.heading, self.marker, list_id, self.level, blank=self.blank.portable())


class Paragraph(NamedTuple):
    runs: tuple[Run, ...] = ()
    shape: Shape = Shape()

    @property
    def text(self) -> str:
        return "".join([run.text for run in self.runs])


class EmbeddedKind(Enum):
    PICTURE = auto()
    TEXT_BOX = auto()
    NOTE = auto()
    EQUATION = auto()
    BREAK = auto()
    OTHER = auto()


class Embedded(NamedTuple):
    """Something in the text that is kept and shown, but not edited."""

    kind: EmbeddedKind
    text: str = ""
    picture: bytes = b""
    size: tuple[float, float] = (0, 0)
    """In points."""


def merged(runs: Iterable[Run]) -> tuple[Run, ...]:
    """Joins neighbours of one style, so that paragraphs that look alike are equal."""
    groups = groupby((run for run in runs if run.text), attrgetter("style"))
    return tuple(Run("".join([run.text for run in group]), style) for style, group in groups)


def unformatted(lines: Iterable[str]) -> list[Paragraph]:
    return [Paragraph((Run(line),) if line else ()) for line in lines]


def portable(paragraph: Paragraph) -> Paragraph:
    """Without all that has a meaning only in its own document."""
    runs = (Run(text.replace(OBJECT, ""), style.portable()) for text, style in paragraph.runs)
    return Paragraph(merged(runs), paragraph.shape.portable())


def from_json(value: Any) -> Paragraph:
    """JSON holds a paragraph as nested lists. Raises ValueError or TypeError for anything else."""
    runs, (*fields, cell, blank) = value
    shape = Shape._make([*fields, tuple(cell), Style(*blank)])
    paragraph = Paragraph(tuple(Run(text, Style(*style)) for text, style in runs), shape)
    styles = [shape.blank, *(run.style for run in paragraph.runs)]
    if not (
        is_one_line(paragraph.text) and _is_sound(shape) and all(_is_like(style, Style()) for style in styles)
    ):
        raise ValueError
    return paragraph


def _is_sound(shape: Shape) -> bool:
    return (
        _is_like(shape, Shape())
        and all(isinstance(number, int) and 0 <= number < _MOST_CELLS for number in shape.cell)
        and len(shape.cell) % 3 == 0
        and 0 <= shape.level <= DEEPEST_LEVEL
        and 0 <= shape.heading <= DEEPEST_LEVEL + 1
        and shape.marker in Marker
        and shape.is_title in (False, True)
    )


def _is_like(fields: tuple[object, ...], usual: tuple[object, ...]) -> bool:
    """Whether each field has the type of its default."""
    return all(isinstance(default, type(field)) for field, default in zip(fields, usual, strict=True))
