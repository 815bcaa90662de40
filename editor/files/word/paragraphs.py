"""Makes the XML of a paragraph that is new or was edited."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from copy import deepcopy

from lxml import etree

from editor.files.formatted import OBJECT, Paragraph, Run, Shape, Style
from editor.files.word.anchors import Anchor, Fragment
from editor.files.word.markup import XML_SPACE, Element, add, child, name, put, qualified, remove, value
from editor.files.word.numbering import add_list
from editor.files.word.package import Package
from editor.files.word.reader import CHARACTERS, WRAPPER_PROPERTIES, Body, RunSource

NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TAGS = {character: tag for tag, character in CHARACTERS.items()}
_SPECIAL = re.compile(f"([{''.join(_TAGS)}])")
_TRACKING = ("ins", "del", "moveFrom", "moveTo")
# As far as the last property that is set here.
_PARAGRAPH_ORDER = ("pStyle", "keepNext", "keepLines", "pageBreakBefore", "framePr", "widowControl", "numPr")
_RUN_ORDER = """
rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint noProof snapToGrid
vanish webHidden color spacing w kern position sz szCs highlight u
""".split()  # noqa: SIM905


class ParagraphBuilder:
    def __init__(self, package: Package, body: Body) -> None:
        self._package, self._body, self._styles = package, body, body.styles
        self._new_lists: dict[tuple[int, str], int] = {}
        self._open: list[tuple[Element, Element]] = []
        """The wrappers around what was last added: each original, and where its copy takes content."""
        self.copies: dict[Element, list[Element]] = {}
        """Of each wrapper."""

    def build(
        self, element: Element, paragraph: Paragraph, anchors: Sequence[Anchor], *, is_new: bool
    ) -> None:
        """Fills an empty `w:p`."""
        properties = self._properties(element, paragraph.shape, is_new=is_new)
        style_id = value(properties, "pStyle")
        if not len(properties):
            element.remove(properties)
        self._open = []
        for piece in _interleaved(paragraph.runs, anchors):
            if isinstance(piece, Fragment):
                self._add_fragment(element, piece)
            elif 0 <= piece.style.embedded < len(self._body.fragments) and not piece.text.strip(OBJECT):
                for _ in piece.text:
                    self._add_fragment(element, self._body.fragments[piece.style.embedded])
            else:
                self._add_text(element, piece, style_id)

    def _properties(self, element: Element, shape: Shape, *, is_new: bool) -> Element:
        originals = self._body.originals
        source = child(originals[shape.source].element, "pPr") if 0 <= shape.source < len(originals) else None
        properties = _copy_or_add(element, source, "pPr")
        remove(properties, "sectPr")
        if is_new:
            remove(properties, "pPrChange")
            remove(child(properties, "rPr"), *_TRACKING)
        was_title = self._styles.name(value(properties, "pStyle")) == "title"
        if (self._styles.heading(properties), was_title) != (shape.heading, shape.is_title):
            remove(properties, "pStyle", "outlineLvl")
            if shape.heading:
                put(properties, "pStyle", _PARAGRAPH_ORDER, val=self._styles.heading_style(shape.heading))
        if self._body.listing(properties) != (shape.marker, shape.list_id, shape.level):
            self._set_list(properties, shape)
        return properties

    def _set_list(self, properties: Element, shape: Shape) -> None:
        remove(properties, "numPr", "ind")
        if not shape.marker and self._styles.name(value(properties, "pStyle")).startswith("list"):
            remove(properties, "pStyle")
        list_id = shape.list_id if shape.marker else 0
        if shape.marker and (list_id, shape.level) not in self._body.lists:
            if (key := (list_id, shape.marker)) not in self._new_lists:
                self._new_lists[key] = add_list(self._package, shape.marker)
            list_id = self._new_lists[key]
        if list_id or self._body.listing(properties)[0]:  # List 0 takes away the one that a style gives.
            numbering = put(properties, "numPr", _PARAGRAPH_ORDER)
            add(numbering, "ilvl", val=shape.level)
            add(numbering, "numId", val=list_id)

    def _add_text(self, paragraph: Element, piece: Run, style_id: str) -> None:
        sources, number = self._body.sources, piece.style.source
        source = sources[number] if 0 <= number < len(sources) else RunSource(None, ())
        run = etree.SubElement(self._inside(paragraph, source.wrappers), qualified(paragraph, "r"))
        properties = _copy_or_add(run, source.properties, "rPr")
        remove(properties, *_TRACKING, "vanish", "specVanish")  # Those of a paragraph's own mark.
        self._set_emphasis(properties, piece.style, style_id)
        if not len(properties):
            run.remove(properties)
        for text in filter(None, _SPECIAL.split(NOT_IN_XML.sub(" ", piece.text))):
            element = add(run, _TAGS.get(text, "t"))
            if text not in _TAGS:
                element.text = text
                element.set(XML_SPACE, "preserve")

    def _set_emphasis(self, properties: Element, style: Style, style_id: str) -> None:
        switches = {"b": style.bold, "i": style.italic, "u": style.underline, "vanish": False}
        for switch, wanted in switches.items():
            if self._styles.is_on(switch, properties, style_id) == wanted:
                continue
            tags = (switch, f"{switch}Cs") if switch in ("b", "i") else (switch,)  # For Arabic and the like.
            remove(properties, *tags)
            if self._styles.is_on(switch, properties, style_id) != wanted:
                on, off = ("single", "none") if switch == "u" else ("1", "0")
                for tag in tags:
                    put(properties, tag, _RUN_ORDER, val=on if wanted else off)

    def _add_fragment(self, paragraph: Element, fragment: Fragment) -> None:
        parent = self._inside(paragraph, fragment.wrappers)
        if fragment.run is not None:
            parent = etree.SubElement(parent, fragment.run.tag, fragment.run.attrib)
            if (properties := child(fragment.run, "rPr")) is not None:
                parent.append(deepcopy(properties))
        parent.append(deepcopy(fragment.element))

    def _inside(self, paragraph: Element, wrappers: Sequence[Element]) -> Element:
        """Where to add something that these wrappers are around. Those that are still open are used again."""
        shared = 0
        while shared < min(len(wrappers), len(self._open)) and wrappers[shared] is self._open[shared][0]:
            shared += 1
        del self._open[shared:]
        for wrapper in wrappers[shared:]:
            copy = etree.SubElement(
                self._open[-1][1] if self._open else paragraph, wrapper.tag, wrapper.attrib
            )
            copy.extend(deepcopy(part) for part in wrapper if name(part) in WRAPPER_PROPERTIES)
            self.copies.setdefault(wrapper, []).append(copy)
            self._open.append((wrapper, add(copy, "sdtContent") if name(copy) == "sdt" else copy))
        return self._open[-1][1] if self._open else paragraph


def _copy_or_add(parent: Element, original: Element | None, tag: str) -> Element:
    if original is None:
        return add(parent, tag)
    parent.append(deepcopy(original))
    return parent[-1]


def _interleaved(runs: Sequence[Run], anchors: Sequence[Anchor]) -> Iterator[Run | Fragment]:
    """The runs, cut where anchors stand."""
    waiting, start = deque(anchors), 0
    for text, style in runs:
        done = 0
        while waiting and (cut := waiting[0].offset - start) < len(text):
            if cut > done:
                yield Run(text[done:cut], style)
                done = cut
            yield waiting.popleft().fragment
        yield Run(text[done:], style)
        start += len(text)
    yield from (anchor.fragment for anchor in waiting)
