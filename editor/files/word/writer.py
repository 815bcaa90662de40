"""Writes edited paragraphs back into the Word document that they were read from."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from lxml import etree

from editor.files.batches import giving_way
from editor.files.formatted import NONE, Paragraph
from editor.files.losses import OF_EMBEDDED, Loss, Losses
from editor.files.word import tidying
from editor.files.word.anchors import Anchor, moved
from editor.files.word.markup import Element, add, child, name
from editor.files.word.package import Package
from editor.files.word.paragraphs import NOT_IN_XML, ParagraphBuilder
from editor.files.word.reader import Body, Original

_LOST_WITH_WRAPPER = {"hyperlink": Loss.LINK, "sdt": Loss.FIELD, "fldSimple": Loss.FIELD}
_BETWEEN_PARAGRAPHS = ("bookmarkStart", "bookmarkEnd")


def write(original: bytes, paragraphs: Sequence[Paragraph]) -> tuple[bytes, Losses]:
    """The new file, and what the edits have removed besides text. Every word is written, come what may."""
    package = Package(original, limited=False)
    body = Body(package)
    if list(body.read()) == list(paragraphs):
        return original, Losses()
    package.editing(package.main)
    losses = _Writer(package, body).write(paragraphs)
    return package.packed(), losses


class _Writer:
    def __init__(self, package: Package, body: Body) -> None:
        self._package, self._body = package, body
        self._builder = ParagraphBuilder(package, body)
        self._losses = Losses()
        self._built: list[Element] = []
        self._replaced: list[Element] = []

    def write(self, paragraphs: Sequence[Paragraph]) -> Losses:
        originals = self._body.originals
        groups = list(self._groups(paragraphs))
        starts = [0, *(place for place, _ in groups[1:]), len(originals)]
        for (place, news), start, end in giving_way(zip(groups, starts, starts[1:], strict=False)):
            if end - start > 1 or news != [originals[place].paragraph]:
                self._rewrite(originals[start:end], place - start, news)
        self._remove_replaced([originals[place].element for place, _ in groups])
        used = {run.style.embedded for paragraph in paragraphs for run in paragraph.runs}
        gone = [number for number in range(len(self._body.embedded)) if number not in used]
        self._losses.update(filter(None, (OF_EMBEDDED.get(self._body.embedded[at].kind) for at in gone)))
        self._losses[Loss.FIELD] += tidying.settle_wrappers(self._builder.copies)
        tidying.make_ids_unique(self._body.element, self._built)
        tidying.drop_unused(self._package, self._replaced)
        return +self._losses

    def _groups(self, paragraphs: Sequence[Paragraph]) -> Iterator[tuple[int, list[Paragraph]]]:
        """Each of the file's paragraphs that is left, by number, with the paragraphs that it has become."""
        place, group = NONE, list[Paragraph]()
        for paragraph in paragraphs:
            if place < paragraph.shape.place < len(self._body.originals):
                if place != NONE:
                    yield place, group
                    group = []
                place = paragraph.shape.place
            group.append(paragraph)
        yield max(place, 0), group

    def _rewrite(self, olds: Sequence[Original], own: int, news: Sequence[Paragraph]) -> None:
        """Puts `news` in the place of `olds[own]`. The other `olds` were deleted, or joined to it."""
        host = olds[own]
        shares = self._share_anchors(olds, news)
        kept = news.index(host.paragraph) if host.paragraph in news else None
        ours = {anchor.fragment for anchor in host.anchors}
        others = [one.fragment for share in shares for one in share if one.fragment not in ours]
        if any(name(other.element) not in _BETWEEN_PARAGRAPHS for other in others):
            kept = None
        heir = next((at for at, new in enumerate(news) if new.runs), 0) if kept is None else kept
        elements = []
        for index, (new, share) in enumerate(zip(news, shares, strict=True)):
            if index == kept:
                elements.append(host.element)
                continue
            element = etree.SubElement(host.element.getparent(), host.element.tag)
            element.attrib.update(host.element.attrib if index == heir else {})
            self._builder.build(element, new, share if kept is None else [], is_new=index != heir)
            self._losses[Loss.CHARACTER] += len(NOT_IN_XML.findall(new.text))
            if kept is None or index < kept:
                host.element.addprevious(element)
            else:
                elements[-1].addnext(element)
            elements.append(element)
            self._built.append(element)
        if kept is not None:
            earlier = {anchor.fragment for old in olds[:own] for anchor in old.anchors}
            for other in (other for other in others if other in earlier):
                host.element.addprevious(other.element)
            for other in reversed([other for other in others if other not in earlier]):
                host.element.addnext(other.element)
        if "\n".join(new.text for new in news) != host.paragraph.text:
            for control in host.element.iterancestors("{*}sdt"):
                tidying.fill_in(control)
        self._keep_section(olds, own, elements[-1])
        self._replaced += [old.element for old in olds if old is not host or kept is None]

    def _share_anchors(self, olds: Sequence[Original], news: Sequence[Paragraph]) -> list[list[Anchor]]:
        old_texts, new_texts = [old.paragraph.text for old in olds], [new.text for new in news]
        anchors = [
            anchor._replace(offset=start + anchor.offset)
            for old, start in zip(olds, _starts(old_texts), strict=False)
            for anchor in old.anchors
        ]
        anchors, lost_fields = moved(anchors, "\n".join(old_texts), "\n".join(new_texts))
        self._losses[Loss.FIELD] += lost_fields
        starts, shares = _starts(new_texts), [list[Anchor]() for _ in news]
        for anchor in anchors:
            index = bisect_right(starts, anchor.offset) - 1
            shares[index].append(anchor._replace(offset=anchor.offset - starts[index]))
        return shares

    def _keep_section(self, olds: Sequence[Original], own: int, last: Element) -> None:
        """A section's layout is kept in its last paragraph, whichever that now is."""
        found = [(at, child(old.element, "pPr", "sectPr")) for at, old in enumerate(olds)]
        sections = [(at, section) for at, section in found if section is not None]
        if sections and sections[-1][0] >= own and not olds[own].paragraph.shape.cell:
            section = sections.pop()[1]
            if (properties := child(last, "pPr")) is None:
                last.insert(0, properties := add(last, "pPr"))
            if section.getparent() is not properties:
                properties.insert(len(properties) - (child(properties, "pPrChange") is not None), section)
        self._losses[Loss.SECTION] += len(sections)

    def _remove_replaced(self, hosts: Sequence[Element]) -> None:
        tags = ("{*}tbl", "{*}tc", "{*}sdt")
        in_use = {container for host in hosts for container in host.iterancestors(*tags)}
        emptied = dict.fromkeys(one for old in self._replaced for one in old.iterancestors(*tags))
        shown = {wrapper for source in self._body.sources for wrapper in source.wrappers}
        for old in self._replaced:
            for wrapper in old.iter(*(f"{{*}}{tag}" for tag in _LOST_WITH_WRAPPER)):
                if wrapper in shown and wrapper not in self._builder.copies:
                    self._losses[_LOST_WITH_WRAPPER[name(wrapper)]] += 1
            old.getparent().remove(old)
        for container in emptied:
            if name(container) != "tc" and container not in in_use:
                self._losses[Loss.TABLE if name(container) == "tbl" else Loss.FIELD] += 1
                container.getparent().remove(container)
        for cell in (one for one in emptied if name(one) == "tc"):
            blocks = [name(block) for block in cell if name(block) in ("p", "tbl", "sdt", "customXml")]
            if blocks[-1:] in ([], ["tbl"]):  # Word refuses a cell that does not end in a paragraph.
                add(cell, "p")


def _starts(texts: Sequence[str]) -> list[int]:
    return list(accumulate((len(text) + 1 for text in texts[:-1]), initial=0))
