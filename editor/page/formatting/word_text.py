"""Edits the text of a Word document, so that formatting goes where it belongs and tables keep their cells."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from os.path import commonprefix

from PySide6.QtGui import QTextBlock, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from editor.assist.text.positions import units
from editor.files.formatted import NONE, Paragraph, Run, Shape, Style
from editor.page.formatting.paragraphs import Paragraphs, blocks
from editor.page.lines import Lines


@contextmanager
def one_step(cursor: QTextCursor) -> Iterator[QTextCursor]:
    cursor.beginEditBlock()
    try:
        yield cursor
    finally:
        cursor.endEditBlock()


def end_of(block: QTextBlock) -> int:
    return block.position() + block.length() - 1


class WordText:
    def __init__(self, page: QPlainTextEdit, lines: Lines, paragraphs: Paragraphs) -> None:
        self._page, self._lines, self._paragraphs = page, lines, paragraphs
        self._document, self._formats = page.document(), paragraphs.formats

    def style_after(self, position: int) -> Style:
        """That of the character there. At the end of a paragraph, that of the one before."""
        is_last = position == end_of(self._document.findBlock(position))
        return self._formats.style(self._lines.cursor(position + (not is_last)).charFormat())

    def typing_style(self, cursor: QTextCursor) -> Style:
        """What is written at a cursor gets this. It replaces a selection in the style of its start."""
        if cursor.hasSelection():
            style = self.style_after(cursor.selectionStart())
            return style if style.embedded == NONE else self._outside(cursor)
        style = self._formats.style(cursor.charFormat())
        if not style.closed:
            return style
        after = self.style_after(cursor.position())
        is_inside = after.source == style.source and after.closed and style.embedded == NONE
        is_inside &= not (cursor.atBlockStart() or cursor.atBlockEnd())
        return style if is_inside else self._outside(cursor)

    def crosses_cells(self, cursor: QTextCursor) -> bool:
        ends = (self._document.findBlock(at) for at in (cursor.anchor(), cursor.position()))
        return len({self._formats.shape(block).cell for block in ends}) > 1

    def remove(self, cursor: QTextCursor) -> None:
        """Empties the cells that the selection touches. A table goes only with text on both sides of it."""
        if not self.crosses_cells(cursor):
            cursor.removeSelectedText()
            return
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        cells = groupby(blocks(self._document, start, end), lambda block: self._formats.shape(block).cell)
        spans = [(inside[0].position(), end_of(inside[-1])) for inside in (list(one) for _, one in cells)]
        with one_step(cursor):
            for left, right in reversed(spans):
                self._lines.cursor(max(left, start), min(right, end)).removeSelectedText()
        cursor.setPosition(start)

    def write(self, cursor: QTextCursor, text: str) -> None:
        """Replaces the selection. The letters that stay the same at its start keep their styles."""
        start, end, caret = cursor.selectionStart(), cursor.selectionEnd(), self._page.textCursor()
        same = commonprefix([cursor.selectedText(), text])  # noqa: RUF071
        kept = list(self._runs(start, same))
        style = self.typing_style(self._lines.cursor(start + units(same), end))
        if caret.position() == end and not caret.hasSelection():
            chosen = self.typing_style(caret)
            if chosen != self.typing_style(self._lines.cursor(end)):  # Ctrl+B, with nothing typed since.
                style = chosen
        with one_step(cursor):
            self.remove(cursor)
            self._paragraphs.insert_runs(cursor, [*kept, Run(text[len(same) :], style)])

    def insert(self, cursor: QTextCursor, paragraphs: Sequence[Paragraph]) -> None:
        """Text that is already in the paragraph there keeps its shape."""
        with one_step(cursor):
            self.remove(cursor)
            own = self._formats.shape(cursor.block())
            shapes = [one.shape._replace(place=own.place, cell=own.cell) for one in paragraphs]
            last = paragraphs[-1]
            is_part = len(paragraphs) == 1 and not (last.shape.heading or last.shape.marker)
            if not cursor.atBlockEnd() or not last.runs or is_part:
                shapes[-1] = own
            if not cursor.atBlockStart():
                shapes[0] = own
            for index, (paragraph, shape) in enumerate(zip(paragraphs, shapes, strict=True)):
                if index:
                    cursor.insertBlock(self._formats.of_shape(shape), self._formats.of_style(shape.blank))
                elif shape != own:
                    self.set_shape(cursor.block(), shape)
                self._paragraphs.insert_runs(cursor, paragraph.runs)

    def set_shape(self, block: QTextBlock, shape: Shape) -> None:
        QTextCursor(block).setBlockFormat(self._formats.of_shape(shape))

    def _runs(self, start: int, text: str) -> Iterator[Run]:
        for letter in text:
            end = start + units(letter)
            yield Run(letter, self._formats.style(self._lines.cursor(end).charFormat()))
            start = end

    def _outside(self, cursor: QTextCursor) -> Style:
        """The style of the ordinary text that is nearest before a link or an object, or else after it."""
        block, reach = self._document.findBlock(cursor.selectionStart()), cursor.selectionStart()
        paragraph, at, found = self._formats.paragraph(block), block.position(), None
        for text, style in paragraph.runs:
            if not style.closed and (at < reach or found is None):
                found = style
            at += units(text)
        return found or paragraph.shape.blank
