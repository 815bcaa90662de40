"""Reads the prose of an HTML page."""

import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser

from predictor.secrets.tables import table_row

PAGE_START = re.compile(
    r"\s*+(?:<\?xml[^>]*+>\s*+|<!--.{0,2000}?-->\s*+){0,9}+<(?:!doctype\s+html|html|head|body)\b",
    re.IGNORECASE | re.DOTALL,
)
_NOT_PROSE = {
    "script",
    "style",
    "title",
    "template",
    "noscript",
    "svg",
    "math",
    "select",
    "code",
    "xml",
    "rt",
}
_INLINE = re.compile(
    "a|abbr|b|bdi|bdo|big|cite|code|data|del|dfn|em|font|i|img|ins|kbd|label|mark|math|nobr|q|rt|ruby|s|samp"
    "|script|small|span|strike|strong|sub|sup|svg|time|tt|u|var|wbr"
)
_VOID = re.compile("area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr")
# Each of these may be ended by the next one, or by the end of what holds it.
_UNCLOSED = {"p", "li", "dt", "dd", "tr", "td", "th", "rt"}
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_SPACES = re.compile(r"\s+")


def page_paragraphs(blocks: Iterable[str]) -> Iterator[str]:
    parser = _PageParser()
    for block in blocks:
        # Word's `<![if ...]>` and the like. Older Pythons fail on those that they do not know.
        parser.feed(block.replace("<![", "<!"))
        yield from parser.paragraphs
        parser.paragraphs.clear()
    parser.close()
    parser.end_row()
    yield from parser.paragraphs


class _PageParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.paragraphs: list[str] = []
        self._text: list[str] = []
        self._cells: list[list[str]] = []
        """The paragraphs of each cell so far, inside a table's row."""
        self._skipped: list[str] = []
        """The open elements, from the one that is being left out inwards."""
        self._is_preformatted = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._skipped[:1] == [tag] and tag in _UNCLOSED and _UNCLOSED.issuperset(self._skipped):
            self._skipped.clear()
        given = dict(attrs)
        is_hidden = "hidden" in given or _HIDING_STYLE.search(given.get("style") or "")
        if not self._skipped:
            self._part_at(tag)
            if tag in ("td", "th"):
                self._cells.append([])
            elif tag in ("code", "math"):
                self._text.append("\ufffd")  # A gap, so that the words around it do not become neighbours.
            self._is_preformatted |= tag == "pre"
        if (self._skipped or is_hidden or tag in _NOT_PROSE) and not _VOID.fullmatch(tag):
            self._skipped.append(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in self._skipped[-100:]:  # Looking further would take quadratic time on a broken page.
            while self._skipped.pop() != tag:
                pass
        elif not self._skipped or (self._skipped[0] in _UNCLOSED and not _VOID.fullmatch(tag)):
            self._skipped.clear()
            self._part_at(tag)
            self._is_preformatted &= tag != "pre"

    def handle_data(self, data: str) -> None:
        if not self._skipped:
            self._text.append(data if self._is_preformatted else _SPACES.sub(" ", data))

    def end_row(self) -> None:
        self._end_paragraph()
        if self._cells:
            self.paragraphs.append(table_row(map("\n".join, self._cells)))
            self._cells = []

    def _part_at(self, tag: str) -> None:
        if tag in ("tr", "table"):
            self.end_row()
        elif not _INLINE.fullmatch(tag):
            self._end_paragraph()

    def _end_paragraph(self) -> None:
        if text := "".join(self._text).strip():
            (self._cells[-1] if self._cells else self.paragraphs).append(text)
        self._text.clear()
