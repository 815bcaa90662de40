"""Finds Markdown's marks in one line, and styles it. The text itself is never changed for this."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtGui import QFont, QFontDatabase, QSyntaxHighlighter, QTextCharFormat
from PySide6.QtWidgets import QPlainTextEdit

from editor.assist.text.positions import units
from editor.page.formatting.formats import heading_format

HEADING = re.compile(r" {0,3}(#{1,6})(?: +|$)")
ITEM = re.compile(
    r"(?P<indent>[ \t>]*)(?:(?P<bullet>[-*+])|(?P<number>\d{1,9})(?P<stop>[.)]))[ \t]+(?P<box>\[[ xX]\] )?"
)
_RULE = re.compile(r" {0,3}([-*_])(?: *\1){2,} *$")
_FENCE = re.compile(r" {0,3}(?:`{3,}[^`]*$|~~~)")
_SPAN = re.compile(
    r"\\.|(?P<code>`{1,3})(?:.{1,500}?)(?P=code)"
    r"|(?P<stars>\*{1,3}|(?<!\w)_{1,3})(?=[^\s*_])"
    r"(?>\\.|\*\*[^*]{1,200}\*\*|.){1,500}?(?<!\s)(?P=stars)(?![*_])"
)
_LINK = re.compile(r"\[([^][]{1,500})\](\([^()]{0,500}\))")
_LONGEST_STYLED_LINE = 5000
_IN_TEXT = -1


class Span(NamedTuple):
    """With its marks."""

    start: int
    end: int
    mark: str

    def has(self, emphasis: str) -> bool:
        return self.mark[0] != "`" and len(self.mark) in {"bold": (2, 3), "italic": (1, 3)}.get(emphasis, ())


def spans(line: str, start: int = 0, end: int | None = None) -> Iterator[Span]:
    """Emphasis and code, each before those inside it."""
    if len(line) > _LONGEST_STYLED_LINE:
        return
    for found in _SPAN.finditer(line, start, len(line) if end is None else end):
        if mark := found["code"] or found["stars"]:
            yield Span(found.start(), found.end(), mark)
            if found["stars"]:
                yield from spans(line, found.start() + len(mark), found.end() - len(mark))


def list_item(line: str) -> re.Match[str] | None:
    return None if _RULE.match(line) else ITEM.match(line)


class MarkdownStyles(QSyntaxHighlighter):
    """A block's state is _IN_TEXT, or the character of the fence that is open."""

    def __init__(self, page: QPlainTextEdit) -> None:
        super().__init__(page.document())
        self._page = page
        self._fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()

    def highlightBlock(self, text: str) -> None:
        fence, state = _FENCE.match(text), self.previousBlockState()
        mark = ord(text.lstrip()[0]) if fence else _IN_TEXT
        self.setCurrentBlockState(mark if state == _IN_TEXT else _IN_TEXT if mark == state else state)
        if fence or state != _IN_TEXT:
            self._look(text, 0, len(text), code=True, faint=bool(fence))
            return
        if heading := HEADING.match(text):
            look = heading_format(len(heading[1]))
            look.setFontWeight(QFont.Weight.Bold)
            self.setFormat(0, units(text), look)
            self._look(text, 0, heading.end(), faint=True)
        item = list_item(text)
        for span in spans(text, item.end() if item else 0):
            start, end, width = span.start, span.end, len(span.mark)
            self._look(
                text, start, end, bold=span.has("bold"), italic=span.has("italic"), code=span.mark[0] == "`"
            )
            self._look(text, start, start + width, faint=True)
            self._look(text, end - width, end, faint=True)
        for link in _LINK.finditer(text[:_LONGEST_STYLED_LINE]):
            self._look(text, *link.span(2), faint=True)

    def _look(
        self,
        text: str,
        start: int,
        end: int,
        *,
        bold: bool = False,
        italic: bool = False,
        code: bool = False,
        faint: bool = False,
    ) -> None:
        """Adds to the look that the text has at `start`."""
        first = units(text[:start])
        look = QTextCharFormat(self.format(first))
        if bold:
            look.setFontWeight(QFont.Weight.Bold)
        if italic:
            look.setFontItalic(True)
        if code:
            look.setFontFamilies([self._fixed])
        if faint:
            look.setForeground(self._page.palette().placeholderText())
        self.setFormat(first, units(text[start:end]), look)
