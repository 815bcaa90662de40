"""Reads the visible text of a docx file, in its usual form or as Strict Open XML."""

import zlib
from collections.abc import Iterator
from typing import IO
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import BadZipFile, ZipFile

from lmbuild.inputs.decoding import NotTextError
from lmbuild.inputs.word_relations import listing_of, related_parts
from predictor.secrets.tables import table_row

_LARGEST_PART = 200_000_000
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "oMath": " \ufffd "}
# Tracked deletions, pronunciation guides, and tab stops, which share their name with tabs.
_UNSEEN = {"del", "moveFrom", "rt", "tabs"}
_NOTES = {"footnoteReference": "footnotes", "endnoteReference": "endnotes"}
_MARGINS = {"headerReference", "footerReference"}
# A password gives RuntimeError, as does nesting without end.
_DAMAGE = (BadZipFile, LookupError, ValueError, SyntaxError, EOFError, RuntimeError, OSError, zlib.error)


def word_paragraphs(stream: IO[bytes], name: str) -> Iterator[str]:
    """The body with its text boxes, and then the notes, headers and footers. Comments are left out."""
    try:
        with ZipFile(stream) as package:
            yield from _WordDocument(package, name).paragraphs()
    except _DAMAGE as error:
        raise NotTextError(f"{name} is damaged, has a password, or is not a Word document.") from error


class _WordDocument:
    def __init__(self, package: ZipFile, name: str) -> None:
        self._package, self._name = package, name
        main = self._relations("")["officeDocument"]
        self._body = next(iter(self._part(main).findall("body")), None)
        self._related = self._relations(main)
        styles = list(self._part(self._related["styles"])) if "styles" in self._related else []
        self._styles = {style.get("styleId"): style for style in styles if style.tag == "style"}
        # What the visible text refers to, in order and once each.
        self._notes: dict[tuple[str, str | None], None] = {}
        self._margins: dict[str, None] = {}

    def paragraphs(self) -> Iterator[str]:
        if self._body is None:
            raise ValueError("It is a spreadsheet or the like.")
        yield from self._blocks(self._body)
        notes = {
            (kind, note.get("id")): note
            for kind in {kind for kind, _ in self._notes} & self._related.keys()
            for note in self._part(self._related[kind])
        }
        for key in [key for key in self._notes if key in notes]:
            yield from map(str.strip, self._blocks(notes[key]))
        margins = [self._part(self._related[key]) for key in self._margins if key in self._related]
        yield from dict.fromkeys(text for margin in margins for text in self._blocks(margin) if text)

    def _blocks(self, parent: Element) -> Iterator[str]:
        for element in self._shown(parent):
            if element.tag == "p":
                boxes: list[Element] = []
                yield "".join(self._inline(element, self._style_hides(element.find("pPr/pStyle")), boxes))
                for box in boxes:
                    yield from self._blocks(box)
            elif element.tag == "tr":
                yield table_row("\n".join(self._blocks(cell)) for cell in self._cells(element))
            else:
                yield from self._blocks(element)

    def _cells(self, parent: Element) -> Iterator[Element]:
        for element in self._shown(parent):
            yield from [element] if element.tag == "tc" else self._cells(element)

    def _inline(self, parent: Element, is_style_hidden: bool, boxes: list[Element]) -> Iterator[str]:
        for element in self._shown(parent):
            if element.tag == "t":
                yield (element.text or "").replace("\n", " ")
            elif element.tag in _CHARACTERS:
                yield _CHARACTERS[element.tag]
            elif element.tag == "txbxContent":
                boxes.append(element)
            elif element.tag in _NOTES:
                self._notes[_NOTES[element.tag], element.get("id")] = None
            elif element.tag != "r" or not self._is_hidden(element, is_style_hidden):
                yield from self._inline(element, is_style_hidden, boxes)

    def _shown(self, parent: Element) -> Iterator[Element]:
        for element in parent:
            if element.tag == "AlternateContent":
                # The same thing, for newer and for older programs.
                yield from [choice for choice in element if choice.find(".//t") is not None][:1]
            elif element.tag in _MARGINS:
                self._margins[element.get("id", "")] = None
            elif element.tag == "sdt" and _is_on(element.find("sdtPr/showingPlcHdr")):
                continue  # The prompt in a field that was never filled in.
            elif element.tag not in _UNSEEN:
                yield element

    def _is_hidden(self, run: Element, is_style_hidden: bool) -> bool:
        if (own := run.find("rPr/vanish")) is not None:
            return _is_on(own)
        # Word toggles it: a hidden character style in a hidden paragraph style shows.
        return is_style_hidden != self._style_hides(run.find("rPr/rStyle"))

    def _style_hides(self, reference: Element | None) -> bool:
        for _ in self._styles:  # Styles that are based on each other must not loop.
            if reference is None or (style := self._styles.get(reference.get("val"))) is None:
                break
            if (hidden := style.find("rPr/vanish")) is not None:
                return _is_on(hidden)
            reference = style.find("basedOn")
        return False

    def _relations(self, part: str) -> dict[str, str]:
        """The parts that one refers to, by id and by kind."""
        names = {name.lower(): name for name in self._package.namelist()}
        listing = names.get(listing_of(part).lower())
        return related_parts(part, (each.attrib for each in self._part(listing)) if listing else (), names)

    def _part(self, name: str) -> Element:
        """Drops the namespaces, which are all that differs in Strict Open XML."""
        if self._package.getinfo(name).file_size > _LARGEST_PART:
            raise NotTextError(f"{self._name} holds over 200 MB of text and formatting. Split it up.")
        with self._package.open(name) as part:  # Reading in pieces bounds a part that lies about its size.
            root = ElementTree.parse(part).getroot()
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
            if attributes := element.items():
                element.attrib = {key.rpartition("}")[2]: value for key, value in attributes}
        return root


def _is_on(switch: Element | None) -> bool:
    return switch is not None and switch.get("val") not in ("0", "false", "off")
