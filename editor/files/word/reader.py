"""Reads the body of a Word document as paragraphs, and notes where each piece of it came from.

Recovery copies hold the numbers that are given out here. To count in another way, raise their version.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from editor.files import formatted
from editor.files.batches import giving_way
from editor.files.formatted import LINE_BREAK, NONE, OBJECT, Embedded, Paragraph, Run, Shape, Style
from editor.files.word import embedded
from editor.files.word.anchors import Anchor, Fragment
from editor.files.word.markup import XML_SPACE, Element, add, attribute, child, name, number, value
from editor.files.word.numbering import read_lists
from editor.files.word.package import Package, damaged
from editor.files.word.styles import Styles

CHARACTERS = {"tab": "\t", "br": LINE_BREAK, "noBreakHyphen": "\u2011", "softHyphen": "\u00ad"}
WRAPPER_PROPERTIES = {"sdtPr", "sdtEndPr", "smartTagPr", "customXmlPr", "fldData"}
_CLOSED_WRAPPERS = {"hyperlink", "fldSimple", "ins", "moveTo"}
_WRAPPERS = {*_CLOSED_WRAPPERS, "sdt", "smartTag", "customXml", "dir", "bdo"}
# The last two are only Word's notes of its own checking and page layout.
_PASSED_OVER = {*WRAPPER_PROPERTIES, "pPr", "rPr", "proofErr", "lastRenderedPageBreak"}
_PARAGRAPH_ENDS = str.maketrans(dict.fromkeys("\n\r\u2029\ufdd0\ufdd1", " "))
_ALIGNMENTS = {"center": "center", "right": "end", "end": "end"}


class Original(NamedTuple):
    """A paragraph as the file has it."""

    element: Element
    paragraph: Paragraph
    anchors: list[Anchor]


class RunSource(NamedTuple):
    """What `Style.source` stands for."""

    properties: Element | None
    wrappers: tuple[Element, ...]


@dataclass
class _Draft:
    style_id: str
    runs: list[Run] = field(default_factory=list)
    anchors: list[Anchor] = field(default_factory=list)
    length: int = 0

    def write(self, text: str, style: Style) -> None:
        self.runs.append(Run(text, style))
        self.length += len(text)


class Body:
    def __init__(self, package: Package) -> None:
        self.element: Element = child(package.tree(package.main), "body")
        if self.element is None or name(self.element.getparent()) != "document":
            raise damaged()
        self.styles, self.lists = Styles(package), read_lists(package)
        self.originals: list[Original] = []
        self.sources: list[RunSource] = []
        self.embedded: list[Embedded] = []
        self.fragments: list[Fragment] = []
        """The XML of each of `embedded`."""
        self.has_hidden_text = False
        self._embedded_reader = embedded.EmbeddedReader(package)
        self._source_numbers: dict[object, int] = {}
        self._looks: dict[object, tuple[Style, bool]] = {}
        self._shapes: dict[object, Shape] = {}
        self._tables, self._field_numbers = count(), count()
        self._fields: list[tuple[int, bool]] = []
        """Those that are open, each with whether its code is still being read."""

    def read(self) -> Iterator[Paragraph]:
        """Fills the lists above as it goes."""
        if next(self._paragraphs(self.element, ()), None) is None:
            self.element.insert(0, add(self.element, "p"))
        for element, cell in giving_way(self._paragraphs(self.element, ())):
            properties = child(element, "pPr")
            draft = _Draft(value(properties, "pStyle"))
            shape = self._shape(properties, draft.style_id)
            self._read_inline(element, (), draft)
            place = len(self.originals)
            paragraph = Paragraph(
                formatted.merged(draft.runs), shape._replace(source=place, place=place, cell=cell)
            )
            self.originals.append(Original(element, paragraph, draft.anchors))
            yield paragraph

    def listing(self, properties: Element | None) -> tuple[str, int, int]:
        """The marker, list and level that a paragraph's properties give it."""
        list_id, level = (
            number(attribute(self.styles.paragraph_property(properties, "numPr", part)))
            for part in ("numId", "ilvl")
        )
        found = self.lists.get((list_id, level)) if list_id and level <= formatted.DEEPEST_LEVEL else None
        return (found.marker, list_id, level) if found else (formatted.Marker.NONE, 0, 0)

    def _paragraphs(
        self, parent: Element, cell: tuple[int, ...]
    ) -> Iterator[tuple[Element, tuple[int, ...]]]:
        for element in _within(parent, "p", "tbl"):
            if name(element) == "p":
                yield element, cell
                continue
            table = next(self._tables)
            for row_number, row in enumerate(_within(element, "tr")):
                column = 0
                for one in _within(row, "tc"):
                    merge = child(one, "tcPr", "vMerge")
                    if merge is None or attribute(merge) == "restart":  # Word shows only the top one.
                        yield from self._paragraphs(one, (*cell, table, row_number, column))
                    column += min(max(1, number(value(one, "tcPr", "gridSpan"))), 63)

    def _shape(self, properties: Element | None, style_id: str) -> Shape:
        if (key := _key(properties)) not in self._shapes:
            self._shapes[key] = Shape(
                self.styles.heading(properties),
                *self.listing(properties),
                _ALIGNMENTS.get(attribute(self.styles.paragraph_property(properties, "jc")), ""),
                self.styles.name(style_id) == "title",
                blank=self._look(child(properties, "rPr"), (), style_id)[0]._replace(closed=False),
            )
        return self._shapes[key]

    def _read_inline(self, parent: Element, wrappers: tuple[Element, ...], draft: _Draft) -> None:
        for element in parent:
            tag = name(element)
            if tag == "r":
                self._read_run(element, wrappers, draft)
            elif tag == "sdtContent":
                self._read_inline(element, wrappers, draft)
            elif tag in _WRAPPERS:
                before = draft.length, len(draft.anchors)
                self._read_inline(element, (*wrappers, element), draft)
                if before == (draft.length, len(draft.anchors)):
                    self._keep(Fragment(element, None, wrappers), draft)
            elif tag not in _PASSED_OVER:
                self._keep(Fragment(element, None, wrappers), draft, is_shown=tag in embedded.TAGS)

    def _read_run(self, run: Element, wrappers: tuple[Element, ...], draft: _Draft) -> None:
        style, is_hidden = self._look(child(run, "rPr"), wrappers, draft.style_id)
        for element in run:
            tag = name(element)
            if tag in _PASSED_OVER:
                continue
            if tag == "fldChar":
                self._read_field_mark(Fragment(element, run, wrappers), draft)
            # Code has a tag of its own, so a field that never ends cannot hide the text after it.
            elif tag != "t" and any(is_code for _, is_code in self._fields):
                draft.anchors.append(
                    Anchor(draft.length, Fragment(element, run, wrappers), self._fields[-1][0])
                )
            elif is_hidden:
                self.has_hidden_text |= tag == "t"
                self._keep(Fragment(element, run, wrappers), draft)
            elif (text := _text(element, tag)) is not None:
                draft.write(text, style._replace(closed=True) if self._fields else style)
            else:
                self._keep(Fragment(element, run, wrappers), draft, is_shown=tag in embedded.TAGS)

    def _read_field_mark(self, fragment: Fragment, draft: _Draft) -> None:
        part = attribute(fragment.element, "fldCharType")
        if part == "begin":
            self._fields.append((next(self._field_numbers), True))
        draft.anchors.append(Anchor(draft.length, fragment, self._fields[-1][0] if self._fields else NONE))
        if self._fields and part != "begin":
            ended = self._fields.pop()
            if part == "separate":
                self._fields.append((ended[0], False))

    def _keep(self, fragment: Fragment, draft: _Draft, *, is_shown: bool = False) -> None:
        if not is_shown:
            draft.anchors.append(Anchor(draft.length, fragment))
            return
        style = self._look(None, fragment.wrappers, draft.style_id)[0]
        draft.write(OBJECT, style._replace(embedded=len(self.embedded), closed=True))
        self.embedded.append(self._embedded_reader.read(fragment.element))
        self.fragments.append(fragment)

    def _look(
        self, properties: Element | None, wrappers: tuple[Element, ...], style_id: str
    ) -> tuple[Style, bool]:
        """A run's style, and whether it is hidden."""
        source = self._source_numbers.setdefault((_key(properties), wrappers), len(self.sources))
        if source == len(self.sources):
            self.sources.append(RunSource(properties, wrappers))
        if (source, style_id) not in self._looks:
            closed = any(name(wrapper) in _CLOSED_WRAPPERS for wrapper in wrappers)
            style = self.styles.look(properties, style_id)._replace(source=source, closed=closed)
            self._looks[source, style_id] = style, self.styles.is_on("vanish", properties, style_id)
        return self._looks[source, style_id]


def _within(parent: Element, *tags: str) -> Iterator[Element]:
    """The children of these kinds, also those that a content control or the like is wrapped around."""
    for element in parent:
        if (tag := name(element)) in tags:
            yield element
        elif tag in ("sdt", "sdtContent", "customXml", "ins", "moveTo"):
            yield from _within(element, *tags)


def _text(element: Element, tag: str) -> str | None:
    if tag == "t":
        text = str(element.text or "")
        text = text if element.get(XML_SPACE) == "preserve" else text.strip(" \t\r\n")
        return text if text.isprintable() else text.translate(_PARAGRAPH_ENDS)
    if tag == "br" and attribute(element, "type") in ("page", "column"):
        return None
    return CHARACTERS.get("br" if tag == "cr" else tag)


def _key(properties: Element | None) -> object:
    """Equal for properties that say the same."""
    return None if properties is None else tuple([(one.tag, *one.items()) for one in properties.iter()])
