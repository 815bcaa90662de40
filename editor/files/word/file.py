"""A Word file as it was opened. Each save starts from these bytes, so Undo can go back past a save."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from editor.files import limits
from editor.files.formatted import NONE, Embedded, Paragraph, Style
from editor.files.list_labels import Lists
from editor.files.losses import Loss, Losses, named
from editor.files.word.flat_text import flat_text
from editor.files.word.markup import child, is_on
from editor.files.word.package import Package, damaged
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
    "altChunk": Loss.OBJECT,
    **dict.fromkeys(("rFonts", "sz", "color", "highlight", "vertAlign", "jc", "ind"), Loss.LAYOUT),
}


@dataclass(frozen=True, eq=False)
class WordFile:
    data: bytes
    embedded: Sequence[Embedded]
    lists: Lists
    heading_looks: Mapping[int, Style]
    """By level, with 0 for body text."""
    unshown: Losses
    """What it holds that the page does not, and that no other format would get."""
    tracks_changes: bool

    def warnings(self) -> list[str]:
        """What a writer who sends it on could not tell from the page."""
        words = (Loss.COMMENT, Loss.TRACKED_CHANGE, Loss.HIDDEN_TEXT)
        unseen = named(Losses({loss: self.unshown[loss] for loss in words}))
        sentences = {
            tr("This document has more than is shown, and saving keeps it: {things}.", things=unseen): unseen,
            tr("Track Changes is on, but your edits here are not marked."): self.tracks_changes,
        }
        return [sentence for sentence, applies in sentences.items() if applies]


def read_word(data: bytes, *, limited: bool = True) -> tuple[list[Paragraph], WordFile]:
    package = Package(data, limited=limited)
    body = Body(package)
    if limited and sum(1 for _ in body.element.iter("{*}p")) > MOST_PARAGRAPHS:
        raise limits.FileError(
            tr("It has more than the limit of {limit:,} paragraphs.", limit=MOST_PARAGRAPHS)
        )
    paragraphs = list(body.read())
    if limited:
        lines = [paragraph.text for paragraph in paragraphs]
        limits.check_size(sum(map(len, lines)))
        limits.check_paragraphs(lines, limits.LONGEST_OPENED_PARAGRAPH)
    looks, unshown = body.styles.heading_looks(), _unshown(package, body)
    return paragraphs, WordFile(data, body.embedded, body.lists, looks, unshown, _tracks_changes(package))


def file_behind(paragraphs: Sequence[Paragraph], data: bytes) -> WordFile:
    """For paragraphs that were kept apart from their file, and must still fit it."""
    file = read_word(data, limited=False)[1]
    if not all(NONE <= run.style.embedded < len(file.embedded) for one in paragraphs for run in one.runs):
        raise damaged()
    return file


def _unshown(package: Package, body: Body) -> Losses:
    document, related = body.element, package.related(package.main)
    found = Losses(loss for tag, loss in _UNSHOWN.items() if document.find(f".//{{*}}{tag}") is not None)
    found[Loss.HIDDEN_TEXT] += body.has_hidden_text
    for reference in document.iter("{*}headerReference", "{*}footerReference"):
        for margin in map(package.tree, filter(None, map(related.get, reference.values()))):
            found[Loss.HEADER_OR_FOOTER] += (
                bool(flat_text(margin)) or margin.find(".//{*}drawing") is not None
            )
    return +found


def _tracks_changes(package: Package) -> bool:
    part = package.related(package.main).get("settings")
    return part is not None and is_on(child(package.tree(part), "trackRevisions"))
