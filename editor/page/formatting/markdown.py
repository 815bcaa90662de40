"""The formatting of Markdown, whose commands write and remove its marks."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QEvent, QMimeData, QObject
from PySide6.QtGui import QFont, QTextBlock, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from editor.assist.text.positions import units
from editor.files.contents import Kind
from editor.files.formatted import Marker, Shape, Style
from editor.files.markdown import markdown_as_html, to_markdown
from editor.page.clipboard import HTML_TYPE, MARKDOWN_TYPE, CopiedText
from editor.page.formatting.exchange import formatted_text
from editor.page.formatting.formats import heading_font
from editor.page.formatting.markdown_syntax import HEADING, MarkdownStyles, Span, list_item, spans
from editor.page.formatting.plain import Formatting
from editor.page.formatting.selection import selected_blocks, word_or_selection
from editor.page.lines import Lines
from editor.page.long_edits import Change, LongEdits

LONGEST_STYLED = 2_000_000
"""A longer text is shown plain, so that it opens as fast."""
_MARKS = {"bold": "**", "italic": "*"}
_INDENT = "    "
_QUOTED = re.compile(r"(?:[ \t]*> ?)*")


class MarkdownFormatting(Formatting):
    kind = Kind.MARKDOWN

    def __init__(self, page: QPlainTextEdit, lines: Lines, long_edits: LongEdits, size: int) -> None:
        super().__init__(page, lines, long_edits)
        self._styles = MarkdownStyles(page) if size <= LONGEST_STYLED else None
        self._faint = page.palette().placeholderText().color()
        page.installEventFilter(self)

    def close(self) -> None:
        self._page.removeEventFilter(self)
        if self._styles:
            self._styles.setDocument(None)
            self._styles.deleteLater()
        super().close()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.PaletteChange and self._styles:
            faint, self._faint = self._faint, self._page.palette().placeholderText().color()
            if faint != self._faint:
                self._styles.rehighlight()
        return False

    def at_caret(self) -> tuple[Style, Shape]:
        cursor = self._page.textCursor()
        _, line = _unquoted(self._page.document().findBlock(cursor.selectionStart()))
        heading, item = HEADING.match(line), list_item(line)
        marker = Marker.NONE if not item else Marker.BULLET if item["bullet"] else Marker.NUMBER
        style = Style(
            *(self._around(cursor.selectionStart(), cursor.selectionEnd(), one) is not None for one in _MARKS)
        )
        return style, Shape(len(heading[1]) if heading else 0, marker)

    def toggle(self, emphasis: str) -> None:
        mark, cursor = _MARKS[emphasis], word_or_selection(self._page.textCursor())
        start, end, width = cursor.selectionStart(), cursor.selectionEnd(), len(mark)
        before = self._lines.between(self._page.document().findBlock(start).position(), start)
        after = self._lines.between(end, end + width)
        if start == end and after == mark and mark in before:
            self._leave(start, mark, before)
        elif span := self._around(start, end, emphasis):
            self._make([Change(span.end - width, span.end, ""), Change(span.start, span.start + width, "")])
        elif start == end:
            self._make([Change(start, start, 2 * mark)])
            self._page.setTextCursor(self._lines.cursor(start + width))
        else:
            self._wrap(cursor, mark)

    def set_heading(self, level: int) -> None:
        self._set_starts(lambda _: f"{'#' * level} " if level else "")

    def set_list(self, marker: Marker) -> None:
        self._set_starts(lambda count: {Marker.BULLET: "- ", Marker.NUMBER: f"{count}. "}.get(marker, ""))

    def indent(self, levels: int) -> None:
        changes = []
        for block in reversed(selected_blocks(self._page.textCursor())):
            start, line = _unquoted(block)
            if item := list_item(line):
                spaces = min(len(line) - len(line.lstrip(" ")), len(_INDENT)) or line.startswith("\t")
                removed = spaces or item.end()
                changes.append(
                    Change(start, start, _INDENT) if levels > 0 else Change(start, start + removed, "")
                )
        self._make(changes)

    def takes_key(self, text: str, *, shifted: bool) -> bool:
        cursor = self._page.textCursor()
        line = cursor.block().text()
        if cursor.hasSelection() or not (item := self._item(cursor.block())):
            return False
        if text == "\n" and item.end() == len(line) and cursor.atBlockEnd():
            self.indent(-1)
        elif text == "\t" and (shifted or cursor.positionInBlock() == item.end()):
            self.indent(-1 if shifted else 1)
        else:
            return False
        return True

    def begin_paragraph(self) -> str:
        if not (item := self._item(self._page.textCursor().block().previous())):
            return ""
        marker = item["bullet"] or f"{int(item['number']) + 1}{item['stop']}"
        return f"{item['indent']}{marker} {'[ ] ' if item['box'] else ''}"

    def copied(self, start: int, end: int) -> QMimeData:
        lines = self._lines.lines_between(start, end)
        others: dict[str, Callable[[], str | bytes]] = {MARKDOWN_TYPE: lambda: "\n".join(lines).encode()}
        if end - start <= LONGEST_STYLED:
            others[HTML_TYPE] = lambda: markdown_as_html("\n".join(lines))
        return CopiedText(lambda: lines, others)

    def paste(self, source: QMimeData, lines: list[str]) -> str:
        return super().paste(source, self._as_markdown(source) or lines)

    def drop(self, source: QMimeData, lines: list[str]) -> str:
        return super().drop(source, self._as_markdown(source) or lines)

    def for_paper(self, start: int, end: int) -> Callable[[], str]:
        return partial(markdown_as_html, self._lines.between(start, end))

    def caret_font(self) -> QFont:
        heading = HEADING.match(self._page.textCursor().block().text()) if self._styles else None
        return heading_font(self._page.font(), len(heading[1]) if heading else 0)

    def _as_markdown(self, source: QMimeData) -> list[str]:
        pasted = None if source.hasFormat(MARKDOWN_TYPE) else formatted_text(source)
        paragraphs = pasted.paragraphs if pasted else []
        needs_marks = any(
            shape.heading or shape.marker or any(style.bold or style.italic for _, style in runs)
            for runs, shape in paragraphs
        )
        return to_markdown(paragraphs) if needs_marks else []

    def _item(self, block: QTextBlock) -> re.Match[str] | None:
        return list_item(block.text()) if block.userState() < 0 else None  # Not in fenced code.

    def _around(self, start: int, end: int, emphasis: str) -> Span | None:
        """By positions in the document."""
        block = self._page.document().findBlock(start)
        line, first = block.text(), block.position()
        for span in (span for span in spans(line) if span.has(emphasis)):
            left, right = first + units(line[: span.start]), first + units(line[: span.end])
            if left <= start and end <= right and (start < end or left < start < right):
                return Span(left, right, span.mark)
        return None

    def _leave(self, position: int, mark: str, before: str) -> None:
        """Steps over the closing mark. A space before it, such as a chip leaves, would undo the emphasis."""
        width, spaces = len(mark), len(before) - len(before.rstrip(" "))
        if before.endswith(mark):
            self._make([Change(position - width, position + width, "")])
            return
        if spaces:
            self._make([Change(position - spaces, position + width, mark + " " * spaces)])
        self._page.setTextCursor(self._lines.cursor(position + width))

    def _wrap(self, cursor: QTextCursor, mark: str) -> None:
        caret, changes = self._page.textCursor(), []
        for block in reversed(selected_blocks(cursor)):
            lead = HEADING.match(block.text()) or list_item(block.text())
            start = max(cursor.selectionStart(), block.position() + (lead.end() if lead else 0))
            end = min(cursor.selectionEnd(), block.position() + block.length() - 1)
            if start < end and (text := self._lines.between(start, end)).strip():
                start, end = start + len(text) - len(text.lstrip()), end - len(text) + len(text.rstrip())
                changes += [Change(end, end, mark), Change(start, start, mark)]
        self._make(changes)
        if changes and caret.hasSelection():
            last = changes[0].start + len(mark) * (len(changes) - 1)
            self._page.setTextCursor(self._lines.cursor(changes[-1].start + len(mark), last))

    def _set_starts(self, start: Callable[[int], str]) -> None:
        """Replaces the heading's or item's mark of each selected line. `start` is given their count."""
        chosen = selected_blocks(self._page.textCursor())
        changes = []
        for count, block in enumerate([one for one in chosen if one.text().strip()] or chosen, start=1):
            first, line = _unquoted(block)
            old = HEADING.match(line) or list_item(line)
            changes.append(Change(first, first + (old.end() if old else 0), start(count)))
        self._make(reversed(changes))

    def _make(self, changes: Iterable[Change]) -> None:
        """One by one, so that the words between them still count as typed."""
        caret = self._page.textCursor()
        self._long_edits.edit(changes, caret.position)
        self._page.setTextCursor(caret)


def _unquoted(block: QTextBlock) -> tuple[int, str]:
    """Where a line starts after any `>`, which commands leave in place, and its text from there."""
    line = _QUOTED.sub("", block.text(), count=1)
    return block.position() + len(block.text()) - len(line), line
