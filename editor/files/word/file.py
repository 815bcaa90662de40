"""A Word file as it was opened. Each save starts from these bytes, so Undo can go back past a save."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from editor.files import limits
from editor.files.formatted import Embedded, Paragraph, Style
from editor.files.list_labels import Lists
from editor.files.losses import Loss, Losses
from editor.files.word.flat_text import flat_text
from editor.files.word.package import Package
from editor.files.word.reader import Body
from predictor.translation import tr

MOST_PARAGRAPHS = 100_000
_UNSHOWN = {
    "hyperlink": Loss.LINK,
    "fldSimple": Loss.FIELD,
    "instrText": Loss.FIELD,
    "sdt": Loss.FIELD,
    "commentReference": Loss.COMMENT,
    "ins": Loss.TRACKED_CHANGE,
    "del": Loss.TRACKED_CHANGE,
    "moveTo": Loss.TRACKED_CHANGE,
    "vanish": Loss.HIDDEN_TEXT,
    "altChunk": Loss.OBJECT,
    **dict.fromkeys(("rFonts", "sz", "color", "highlight", "strike", "vertAlign", "jc", "ind"), Loss.LAYOUT),
}


@dataclass(frozen=True, eq=False)
class WordFile:
    data: bytes
    embedded: Sequence[Embedded]
    lists: Lists
    heading_looks: Mapping[int, Style]
    """By level, with 0 for body text."""

    def unshown(self) -> Losses:
        """What it holds that the page does not, and that no other format would get."""
        package = Package(self.data, limited=False)
        document, related = package.tree(package.main), package.related(package.main)
        found = Losses(loss for tag, loss in _UNSHOWN.items() if document.find(f".//{{*}}{tag}") is not None)
        for reference in document.iter("{*}headerReference", "{*}footerReference"):
            for part in filter(None, map(related.get, reference.values())):
                margin = package.tree(part)
                found[Loss.HEADER_OR_FOOTER] += (
                    bool(flat_text(margin)) or margin.find(".//{*}drawing") is not None
                )
        return +found


def read_word(data: bytes, *, limited: bool = True) -> tuple[list[Paragraph], WordFile]:
    body = Body(Package(data, limited=limited))
    if limited and sum(1 for _ in body.element.iter("{*}p")) > MOST_PARAGRAPHS:
        raise limits.FileError(
            tr("It has more than the limit of {limit:,} paragraphs.", limit=MOST_PARAGRAPHS)
        )
    paragraphs = list(body.read())
    if limited:
        lines = [paragraph.text for paragraph in paragraphs]
        limits.check_size(sum(map(len, lines)))
        limits.check_paragraphs(lines, limits.LONGEST_OPENED_PARAGRAPH)
    return paragraphs, WordFile(data, body.embedded, body.lists, body.styles.heading_looks())
