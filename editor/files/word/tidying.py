"""Puts right what edits leave behind, so that Word opens the file and shows what was typed."""

from collections.abc import Mapping, Sequence
from itertools import count

from editor.files.word.embedded import NOTES, picture_ids
from editor.files.word.markup import (
    Element,
    all_text,
    attribute,
    child,
    name,
    number,
    qualified,
    remove,
    value,
)
from editor.files.word.package import Package

_NUMBERED = [f"{{*}}{tag}" for tag in ("ins", "del", "moveTo", "moveFrom", "rPrChange", "pPrChange", "docPr")]


def fill_in(control: Element) -> None:
    """Word would replace a content control's new text with its prompt, or with the data it is bound to."""
    remove(child(control, "sdtPr"), "showingPlcHdr", "dataBinding")
    for properties in list(control.iter("{*}rPr")):
        if value(properties, "rStyle") == "PlaceholderText":
            remove(properties, "rStyle")


def settle_wrappers(copies: Mapping[Element, Sequence[Element]]) -> int:
    """Takes the copies of each wrapper. Says how many fields became ordinary text, since they were edited."""
    unlinked = 0
    for wrapper, its_copies in copies.items():
        if [all_text(copy) for copy in its_copies] == [all_text(wrapper)]:
            continue
        if name(wrapper) == "sdt":
            for index, copy in enumerate(its_copies):
                fill_in(copy)
                if index:
                    remove(child(copy, "sdtPr"), "id")
        elif name(wrapper) == "fldSimple":
            unlinked += 1
            for copy in its_copies:
                remove(copy, "fldData")
                for part in list(copy):
                    copy.addprevious(part)
                copy.getparent().remove(copy)
    return unlinked


def make_ids_unique(body: Element, built: Sequence[Element]) -> None:
    """A tracked change that was split, or a picture that was copied, needs an id of its own."""

    def key(element: Element) -> str:
        return "id" if name(element) == "docPr" else qualified(element, "id")

    new = dict.fromkeys(element for paragraph in built for element in paragraph.iter(*_NUMBERED))
    if not new:
        return
    taken = {(key(one), one.get(key(one))) for one in body.iter(*_NUMBERED) if one not in new}
    numbered = body.iter(*_NUMBERED, "{*}bookmarkStart", "{*}commentReference")
    free = count(1 + max(number(one.get(key(one), "")) for one in numbered))
    for element in new:
        if (key(element), element.get(key(element))) in taken:
            element.set(key(element), str(next(free)))
        taken.add((key(element), element.get(key(element))))


def drop_unused(package: Package, deleted: Sequence[Element]) -> None:
    """A picture or a note that was deleted must not travel on, unseen, in the file."""
    document, related = package.tree(package.main), package.related(package.main)
    for identifier in {found for element in deleted for found in picture_ids(element)}:
        if identifier in related and not document.xpath("//@*[. = $id]", id=identifier):
            package.drop_relation(identifier)
    for tag, kind in NOTES.items():
        gone = {attribute(element, "id") for element in deleted if name(element) == tag}
        gone -= {attribute(element, "id") for element in document.iter(f"{{*}}{tag}")}
        if gone and kind in related:
            notes = package.editing(related[kind])
            notes[:] = [note for note in notes if not name(note) or attribute(note, "id") not in gone]
