"""The kinds of content that a save can lose, their names for the writer, and the error that stops it."""

from collections import Counter
from enum import Enum, auto

from editor.files.formatted import EmbeddedKind
from editor.files.limits import FileError
from predictor.translation import tr


class Loss(Enum):
    EMPHASIS = auto()
    UNDERLINE = auto()
    STRIKE = auto()
    HEADING = auto()
    LIST = auto()
    LAYOUT = auto()
    TABLE = auto()
    PICTURE = auto()
    TEXT_BOX = auto()
    NOTE = auto()
    EQUATION = auto()
    OBJECT = auto()
    LINK = auto()
    FIELD = auto()
    SECTION = auto()
    HEADER_OR_FOOTER = auto()
    COMMENT = auto()
    TRACKED_CHANGE = auto()
    HIDDEN_TEXT = auto()
    MARKDOWN = auto()
    CHARACTER = auto()


Losses = Counter[Loss]

OF_EMBEDDED = {
    EmbeddedKind.PICTURE: Loss.PICTURE,
    EmbeddedKind.TEXT_BOX: Loss.TEXT_BOX,
    EmbeddedKind.NOTE: Loss.NOTE,
    EmbeddedKind.EQUATION: Loss.EQUATION,
    EmbeddedKind.OTHER: Loss.OBJECT,
}


class LossError(FileError):
    """A save has stopped, since it would lose something that the writer has not agreed to."""

    def __init__(self, losses: Losses, unasked: Losses) -> None:
        super().__init__(named(unasked))
        self.losses = losses


def named(losses: Losses) -> str:
    names = {
        Loss.EMPHASIS: tr("Bold and italic"),
        Loss.UNDERLINE: tr("Underlining"),
        Loss.STRIKE: tr("The lines through crossed-out words"),
        Loss.HEADING: tr("The look of headings"),
        Loss.LIST: tr("Automatic bullets and numbers"),
        Loss.LAYOUT: tr("Fonts, colours and page layout"),
        Loss.TABLE: tr("Tables"),
        Loss.PICTURE: tr("Pictures"),
        Loss.TEXT_BOX: tr("Text boxes"),
        Loss.NOTE: tr("Footnotes or endnotes"),
        Loss.EQUATION: tr("Equations"),
        Loss.OBJECT: tr("Drawings, symbols or other objects"),
        Loss.LINK: tr("Links"),
        Loss.FIELD: tr("Fields, such as an automatic date or a box in a form"),
        Loss.SECTION: tr("Section breaks, with their page layout"),
        Loss.HEADER_OR_FOOTER: tr("Headers and footers"),
        Loss.COMMENT: tr("Comments"),
        Loss.TRACKED_CHANGE: tr("Tracked changes"),
        Loss.HIDDEN_TEXT: tr("Hidden text"),
        Loss.MARKDOWN: tr("The look of code, quotations, links, pictures and rules"),
        Loss.CHARACTER: tr("Control characters, which a Word document cannot hold"),
    }
    return "; ".join(name for loss, name in names.items() if losses[loss])
