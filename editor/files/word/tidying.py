"""Puts right what edits leave behind, so that Word opens the file and shows what was typed."""

from collections.abc import Mapping, Sequence
from itertools import count

from editor.files.word.embedded import NOTES
from editor.files.word.flat_text import flat_text
from editor.files.word.markup import (
    Element,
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
        if [flat_text(copy) for copy in its_copies] == [flat_text(wrapper)]:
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


def drop_unused(package: Package, replaced: Sequence[Element]) -> None:
    """A deleted picture, chart, note or link's address must not travel on, unseen, in the file.

    `replaced` are the paragraphs that have left the document.
    """
    document, related = package.tree(package.main), package.related(package.main)
    _drop_relations(package, package.main, replaced)
    for tag, kind in NOTES.items():
        gone = _note_ids(replaced, tag) - _note_ids([document], tag)
        if gone and kind in related:
            notes = package.editing(related[kind])
            deleted = [note for note in notes.iterchildren("{*}*") if attribute(note, "id") in gone]
            for note in deleted:
                notes.remove(note)
            _drop_relations(package, related[kind], deleted)


def _note_ids(elements: Sequence[Element], tag: str) -> set[str]:
    return {attribute(reference, "id") for element in elements for reference in element.iter(f"{{*}}{tag}")}


def _drop_relations(package: Package, part: str, deleted: Sequence[Element]) -> None:
    if identifiers := _relation_ids(deleted):
        package.drop_relations(part, identifiers - _relation_ids([package.tree(part)]))


def _relation_ids(elements: Sequence[Element]) -> set[str]:
    return {
        text
        for element in elements
        for inner in element.iter("{*}*")
        for key, text in inner.items()
        if "/relationships}" in key or key.endswith("}relid")
    }
