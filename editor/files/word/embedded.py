"""Finds out what a picture, note or other object is, so that the page can show something in its place."""

from editor.files.formatted import Embedded, EmbeddedKind
from editor.files.word.flat_text import flat_text
from editor.files.word.markup import Element, attribute, child, name, number
from editor.files.word.package import Package

NOTES = {"footnoteReference": "footnotes", "endnoteReference": "endnotes"}
TAGS = {*NOTES, "drawing", "pict", "object", "AlternateContent", "br", "sym", "ruby", "oMath", "oMathPara"}
_EMU_PER_POINT = 12_700


def _picture_ids(element: Element) -> list[str]:
    """The ids of the relationships to its pictures."""
    return [
        text
        for picture in element.iter("{*}blip", "{*}svgBlip", "{*}imagedata")
        for key, text in picture.items()
        if key.endswith(("}embed", "}id"))
    ]


class EmbeddedReader:
    def __init__(self, package: Package) -> None:
        self._package, self._related = package, package.related(package.main)
        self._notes: dict[str, dict[str, Element]] = {}

    def read(self, element: Element) -> Embedded:
        tag = name(element)
        if tag in NOTES:
            return Embedded(EmbeddedKind.NOTE, self._note(NOTES[tag], attribute(element, "id")))
        if tag == "br":
            return Embedded(EmbeddedKind.BREAK)
        if tag.startswith("oMath"):
            return Embedded(EmbeddedKind.EQUATION, flat_text(element))
        if (base := child(element, "rubyBase")) is not None:
            return Embedded(EmbeddedKind.OTHER, flat_text(base))
        if element.find(".//{*}txbxContent") is not None:
            return Embedded(EmbeddedKind.TEXT_BOX, flat_text(element))
        details, extent = element.find(".//{*}docPr"), element.find(".//{*}extent")
        description = "" if details is None else " ".join(details.get("descr", "").split())
        if not (pictures := _picture_ids(element)):
            return Embedded(EmbeddedKind.OTHER, description or flat_text(element))  # Such as an emoji.
        width, height = (0 if extent is None else number(extent.get(side, "")) for side in ("cx", "cy"))
        data = self._package.data(self._related.get(pictures[0], ""))
        return Embedded(
            EmbeddedKind.PICTURE, description, data, (width / _EMU_PER_POINT, height / _EMU_PER_POINT)
        )

    def _note(self, kind: str, note_id: str) -> str:
        if kind not in self._notes:
            notes = (
                self._package.tree(self._related[kind]).iterchildren("{*}*") if kind in self._related else ()
            )
            self._notes[kind] = {attribute(note, "id"): note for note in notes}
        return flat_text(self._notes[kind][note_id]) if note_id in self._notes[kind] else ""
