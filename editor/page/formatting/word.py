"""The formatting of a Word document: its commands, its keys and its clipboard."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QFont, QTextBlock, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from editor.files.contents import Kind, WordContents, plain_lines
from editor.files.formatted import (
    DEEPEST_LEVEL,
    EMPHASES,
    LINE_BREAK,
    NONE,
    EmbeddedKind,
    Marker,
    Paragraph,
    Run,
    Shape,
    Style,
    portable,
)
from editor.page.clipboard import HTML_TYPE, CopiedText
from editor.page.formatting.exchange import PARAGRAPHS_TYPE, Pasted, as_html, as_json, formatted_text
from editor.page.formatting.formats import emphasis_format, heading_font
from editor.page.formatting.paragraphs import Paragraphs
from editor.page.formatting.plain import Formatting
from editor.page.formatting.selection import selected_blocks, word_or_selection
from editor.page.formatting.word_text import WordText, end_of, one_step
from editor.page.formatting.word_view import WordView
from editor.page.lines import Lines, insert_exactly
from editor.page.long_edits import LongEdits
from predictor.translation import tr

if TYPE_CHECKING:
    from editor.files.word.file import WordFile


class WordFormatting(Formatting):
    kind = Kind.WORD

    def __init__(self, page: QPlainTextEdit, lines: Lines, long_edits: LongEdits, file: WordFile) -> None:
        super().__init__(page, lines, long_edits)
        self.file = file
        self.paragraphs = Paragraphs(self, page.document(), lines, file.lists)
        self._formats, self._shape = self.paragraphs.formats, self.paragraphs.formats.shape
        self._text = WordText(page, lines, self.paragraphs)
        self._view = WordView(self, page, self.paragraphs, file)
        self._name = os.urandom(8).hex()
        self._last_list = 0
        lines.write = self._text.write

    def close(self) -> None:
        self._lines.write = insert_exactly
        self.paragraphs.close()
        self._view.close()
        super().close()

    def at_caret(self) -> tuple[Style, Shape]:
        cursor = self._page.textCursor()
        return self._text.typing_style(cursor), self._shape(
            self._page.document().findBlock(cursor.selectionStart())
        )

    def toggle(self, emphasis: str) -> None:
        style = self.at_caret()[0]
        is_on, cursor = not getattr(style, emphasis), word_or_selection(self._page.textCursor())
        if cursor.hasSelection():
            cursor.mergeCharFormat(emphasis_format(emphasis, is_on))
        else:
            self._page.setCurrentCharFormat(self._formats.of_style(style.switched(**{emphasis: is_on})))

    def set_heading(self, level: int) -> None:
        with one_step(self._page.textCursor()):
            for block in selected_blocks(self._page.textCursor()):
                self._make_heading(block, level)

    def set_list(self, marker: Marker) -> None:
        chosen = selected_blocks(self._page.textCursor())
        above = self._shape(chosen[0].previous())
        goes_on = marker and above.marker == marker and above.cell == self._shape(chosen[0]).cell
        list_id = above.list_id if goes_on else self._new_list() if marker else 0
        level = above.level if goes_on else 0
        with one_step(self._page.textCursor()):
            for block in chosen:
                self._text.set_shape(
                    block, self._shape(block)._replace(marker=marker, list_id=list_id, level=level)
                )

    def indent(self, levels: int) -> None:
        with one_step(self._page.textCursor()):
            for block in selected_blocks(self._page.textCursor()):
                shape = self._shape(block)
                level = min(shape.level + levels, DEEPEST_LEVEL)
                if level < 0:
                    self._text.set_shape(block, shape._replace(marker=Marker.NONE, list_id=0, level=0))
                elif shape.marker and (own := self.file.lists.get((shape.list_id, level))):
                    self._text.set_shape(block, shape._replace(marker=own.marker, level=level))
                elif shape.marker and shape.list_id < 0:
                    self._text.set_shape(block, shape._replace(level=level))

    def takes_key(self, text: str, *, shifted: bool) -> bool:
        cursor = self._page.textCursor()
        shape, is_empty = self._shape(cursor.block()), cursor.block().length() == 1
        if text == "\n" and shifted:
            self.replace_selection([LINE_BREAK])
        elif text == "\n" and shape.marker and is_empty and not cursor.hasSelection():
            self.indent(-1)
        elif text == "\t" and shape.marker and (cursor.atBlockStart() or shifted) and not shape.cell:
            self.indent(-1 if shifted else 1)
        elif text == "\t" and shape.cell:
            self._go_to_next_cell(cursor.block(), QTextBlock.previous if shifted else QTextBlock.next)
        else:
            return False
        return True

    def takes_erasing(self, *, backward: bool) -> bool:
        cursor = self._page.textCursor()
        if cursor.hasSelection() or not (cursor.atBlockStart() if backward else cursor.atBlockEnd()):
            return False
        block = cursor.block()
        if backward and self._shape(block).marker:
            self.set_list(Marker.NONE)
            return True
        other = block.previous() if backward else block.next()
        return other.isValid() and self._shape(other).cell != self._shape(block).cell

    def clear_selection(self) -> bool:
        if crosses := self._text.crosses_cells(self._page.textCursor()):
            self.replace_selection([""])
        return crosses

    def type(self, text: str, as_usual: Callable[[], None]) -> None:
        cursor = self._page.textCursor()
        if cursor.hasSelection() and text:
            self.replace_selection([text])
            return
        if not cursor.hasSelection() and self._formats.style(cursor.charFormat()).closed:
            self._page.setCurrentCharFormat(self._formats.of_style(self._text.typing_style(cursor)))
        as_usual()

    def begin_paragraph(self) -> str:
        """Body text follows a heading."""
        cursor = self._page.textCursor()
        shape = self._shape(cursor.block())
        if (shape.heading or shape.is_title) and cursor.block().length() == 1:
            body = Shape(place=shape.place, cell=shape.cell, blank=self.file.heading_looks[0])
            cursor.joinPreviousEditBlock()
            cursor.setBlockFormat(self._formats.of_shape(body))
            cursor.setBlockCharFormat(self._formats.of_style(body.blank))
            cursor.endEditBlock()
            self._page.setCurrentCharFormat(self._formats.of_style(body.blank))
        return ""

    def replace_selection(self, lines: list[str]) -> None:
        cursor = self._page.textCursor()
        style = self._text.typing_style(cursor)
        with one_step(cursor):
            self._text.remove(cursor)
            if style.closed:  # Otherwise only the first letter that is typed over a link would be part of it.
                style = self._text.typing_style(cursor)
            self.paragraphs.insert_runs(cursor, [Run("\n".join(lines), style)])
        self._page.setTextCursor(cursor)

    def can_drag_away(self) -> bool:
        return not self._text.crosses_cells(self._page.textCursor())

    def copied(self, start: int, end: int) -> QMimeData:
        paragraphs, labels = self._part(start, end)
        if len(paragraphs) == 1 and end - start < self._page.document().findBlock(start).length() - 1:
            paragraphs, labels = [Paragraph(paragraphs[0].runs)], [""]
        return CopiedText(
            partial(plain_lines, WordContents(paragraphs, self.file), labels),
            {
                HTML_TYPE: partial(as_html, paragraphs, labels, self.file.embedded, for_paper=False),
                PARAGRAPHS_TYPE: partial(as_json, Pasted(paragraphs, self._name)),
            },
        )

    def paste(self, source: QMimeData, lines: list[str]) -> str:
        if not (pasted := formatted_text(source)):
            self.replace_selection(lines)
            return ""
        cursor = self._page.textCursor()
        is_own = pasted.origin == self._name
        new = list(
            self._without_doubled_notes(pasted.paragraphs) if is_own else self._adopted(pasted.paragraphs)
        )
        self._text.insert(cursor, new)
        self._page.setTextCursor(cursor)
        if [one.text for one in new] != [one.text for one in pasted.paragraphs]:
            return tr("The text was pasted without its pictures, notes or other objects.")
        return ""

    drop = paste

    def for_paper(self, start: int, end: int) -> Callable[[], str]:
        return partial(as_html, *self._part(start, end), self.file.embedded, for_paper=True)

    def caret_font(self) -> QFont:
        style, shape = self.at_caret()
        font = heading_font(self._page.font(), shape.heading or shape.is_title)
        font.setBold(style.bold)
        font.setItalic(style.italic)
        return font

    def paint(self) -> None:
        if not self._lines.loading:
            self._view.paint()

    def _part(self, start: int, end: int) -> tuple[list[Paragraph], list[str]]:
        paragraphs, first = self.paragraphs.between(start, end), self._lines.locate(start)[0]
        return paragraphs, self.paragraphs.labels[first : first + len(paragraphs)]

    def _make_heading(self, block: QTextBlock, level: int) -> None:
        """Its letters take on whatever the document's style for that level has, and the old one lacked."""
        shape, looks = self._shape(block), self.file.heading_looks
        old, new = looks[min(shape.heading, max(looks))], looks[level]
        self._text.set_shape(block, shape._replace(heading=level, is_title=False))
        cursor = self._lines.cursor(block.position(), end_of(block))
        for emphasis in (name for name in EMPHASES if getattr(old, name) != getattr(new, name)):
            look = emphasis_format(emphasis, getattr(new, emphasis))
            cursor.mergeCharFormat(look)
            QTextCursor(block).mergeBlockCharFormat(look)
            if not self._page.textCursor().hasSelection():
                self._page.mergeCurrentCharFormat(look)

    def _go_to_next_cell(self, block: QTextBlock, step: Callable[[QTextBlock], QTextBlock]) -> None:
        cell = self._shape(block).cell
        while block.isValid() and self._shape(block).cell == cell:
            block = step(block)
        if block.isValid():
            self._page.setTextCursor(self._lines.cursor(end_of(block)))

    def _new_list(self) -> int:
        """Below those that Undo could bring back, and those that came with a recovery copy."""
        self._last_list = min(self._last_list, *(one.shape.list_id for one in self.paragraphs.all)) - 1
        return self._last_list

    def _adopted(self, paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
        """Text from elsewhere keeps its emphasis, headings and lists, and takes the font that is here."""
        here, around = self.at_caret()
        lists = {found: self._new_list() for found in {one.shape.portable().list_id for one in paragraphs}}
        is_body = not (around.heading or around.is_title or around.marker)
        font = here.source if is_body and not here.closed else NONE
        for runs, shape in map(portable, paragraphs):
            shape = shape._replace(list_id=lists[shape.list_id] if shape.marker else 0)
            if is_body and not shape.heading:
                shape = shape._replace(source=around.source, align=around.align)
            source = NONE if shape.heading else font
            yield Paragraph(tuple(Run(text, style._replace(source=source)) for text, style in runs), shape)

    def _without_doubled_notes(self, paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
        """A note can be moved, but Word lets only one place refer to it."""
        cursor = self._page.textCursor()
        staying = chain(
            self.paragraphs.between(0, cursor.selectionStart()),
            self.paragraphs.between(cursor.selectionEnd(), self._lines.size),
        )
        present = {style.embedded for paragraph in staying for _, style in paragraph.runs} - {NONE}
        notes = {number for number in present if self.file.embedded[number].kind is EmbeddedKind.NOTE}
        for runs, shape in paragraphs:
            yield Paragraph(tuple(run for run in runs if run.style.embedded not in notes), shape)
