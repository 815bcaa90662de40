"""A formatted document's paragraphs in Python, as `Lines` keeps its text."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextBlock, QTextCursor, QTextDocument

from editor.files.formatted import Paragraph, Run, merged, unformatted
from editor.files.list_labels import Lists, list_labels
from editor.page.formatting.formats import Formats
from editor.page.lines import Lines, insert_exactly


def blocks(document: QTextDocument, start: int, end: int) -> Iterator[QTextBlock]:
    """Those that two positions touch."""
    block = document.findBlock(start)
    while block.isValid() and block.position() <= end:
        yield block
        block = block.next()


class Paragraphs(QObject):
    """Saving, recovery and the clipboard read these, so none has to ask Qt for every run."""

    spliced = Signal(int, object, object)
    """The number of the first changed paragraph, those that were there, and those that are now."""
    reshaped = Signal()
    """A paragraph came, went, or changed its shape."""

    def __init__(self, parent: QObject, document: QTextDocument, lines: Lines, lists: Lists) -> None:
        """The text that is there already must have no formats."""
        super().__init__(parent)
        self._document, self._lines, self._lists = document, lines, lists
        self.formats = Formats()
        self.all = unformatted(lines.all)
        self._labels: list[str] | None = None
        document.contentsChange.connect(self._follow)

    @property
    def labels(self) -> list[str]:
        """Each paragraph's bullet or number."""
        if self._labels is None:
            self._labels = list(list_labels([paragraph.shape for paragraph in self.all], self._lists))
        return self._labels

    def close(self) -> None:
        self._document.contentsChange.disconnect(self._follow)

    def load(self, paragraphs: list[Paragraph], *, modified: bool) -> None:
        texts = [paragraph.text for paragraph in paragraphs]
        self._lines.load(texts, modified=modified, insert=partial(self._append, paragraphs))
        self._splice(0, len(self.all), list(paragraphs))

    def between(self, start: int, end: int) -> list[Paragraph]:
        (first, head), (last, tail) = self._lines.locate(start), self._lines.locate(end)
        found = self.all[first : last + 1]
        found[-1] = _cut(found[-1], 0, tail)
        found[0] = _cut(found[0], head, len(found[0].text))
        return found

    def insert_runs(self, cursor: QTextCursor, runs: Sequence[Run]) -> None:
        for text, style in runs:
            insert_exactly(cursor, text, self.formats.of_style(style))

    def _append(self, paragraphs: list[Paragraph], cursor: QTextCursor, part: slice) -> None:
        formats = self.formats
        cursor.beginEditBlock()
        for number, (runs, shape) in enumerate(paragraphs[part], start=part.start):
            if number:
                cursor.insertBlock(formats.of_shape(shape), formats.of_style(shape.blank))
            else:
                cursor.setBlockFormat(formats.of_shape(shape))
                cursor.setBlockCharFormat(formats.of_style(shape.blank))
            self.insert_runs(cursor, runs)
        cursor.endEditBlock()

    def _follow(self, position: int, _removed: int, added: int) -> None:
        if self._lines.loading:
            return
        document = self._document
        new = [self.formats.paragraph(block) for block in blocks(document, position, position + added)]
        start = document.findBlock(position).blockNumber()
        self._splice(start, start + len(new) + len(self.all) - document.blockCount(), new)

    def _splice(self, start: int, end: int, new: list[Paragraph]) -> None:
        old = self.all[start:end]
        if old == new:
            return
        self.all[start:end] = new
        if [paragraph.shape for paragraph in old] != [paragraph.shape for paragraph in new]:
            self._labels = None
            self.reshaped.emit()
        self.spliced.emit(start, old, new)


def _cut(paragraph: Paragraph, start: int, end: int) -> Paragraph:
    runs, at = [], 0
    for text, style in paragraph.runs:
        runs.append(Run(text[max(0, start - at) : max(0, end - at)], style))
        at += len(text)
    return paragraph._replace(runs=merged(runs))
