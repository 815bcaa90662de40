"""Formatted text as HTML, for mail and word processors, and for printing."""

import html
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from editor.files.formatted import LINE_BREAK, NONE, OBJECT, Marker, Paragraph, Run

_Item = tuple[Paragraph, str]
"""With its label, if it is in a list."""
_ALIGNMENTS = {"center": ' align="center"', "end": ' align="right"'}
_TABLE = '<table border="1" cellspacing="0" cellpadding="4" width="100%" style="border-collapse: collapse">'
_SPACES = ' style="white-space: pre-wrap"'


class HtmlWriter:
    def __init__(self, embed: Callable[[int], str], *, for_paper: bool = False) -> None:
        """`embed` gives an object's HTML. On paper, each item has just the label that the page shows."""
        self._embed, self._for_paper = embed, for_paper

    def write(self, paragraphs: Sequence[Paragraph], labels: Sequence[str]) -> str:
        items = list(zip(paragraphs, labels, strict=True))
        if len(items) == 1 and not (self._for_paper or paragraphs[0].shape.heading or labels[0]):
            return f"<span{_SPACES}>{self._inline(paragraphs[0])}</span>"  # It joins the line that takes it.
        return "".join(self._blocks(items, 0))

    def _blocks(self, items: Sequence[_Item], depth: int) -> Iterator[str]:
        """`depth` is how much of each paragraph's cell has been dealt with."""
        for table, inside in groupby(items, lambda item: item[0].shape.cell[depth : depth + 1]):
            if not table:
                yield from self._paragraphs(list(inside))
                continue
            yield _TABLE
            for _, row in groupby(inside, lambda item: item[0].shape.cell[depth + 1]):
                yield "<tr>"
                filled = 0
                for column, cell in groupby(row, lambda item: item[0].shape.cell[depth + 2]):
                    yield "<td></td>" * (column - filled) + "<td>"
                    yield from self._blocks(list(cell), depth + 3)
                    yield "</td>"
                    filled = column + 1
                yield "</tr>"
            yield "</table>"

    def _paragraphs(self, items: Sequence[_Item]) -> Iterator[str]:
        lists: list[tuple[str, int]] = []
        for paragraph, label in items:
            shape, text = paragraph.shape, self._inline(paragraph) or "&nbsp;"
            is_item = bool(shape.marker) and not self._for_paper
            wanted = ("ul" if shape.marker == Marker.BULLET else "ol", shape.list_id)
            depth = shape.level + 1 if is_item else 0
            while len(lists) > depth or (lists and len(lists) == depth and lists[-1] != wanted):
                yield f"</{lists.pop()[0]}>"
            while len(lists) < depth:
                lists.append(wanted)
                start = label.rstrip(".)")
                yield f'<{wanted[0]} start="{start}">' if start.isdecimal() else f"<{wanted[0]}>"
            heading = min(shape.heading or shape.is_title, 6)
            tag, look = "li" if is_item else f"h{heading}" if heading else "p", _SPACES
            if shape.marker and self._for_paper:
                text = f"{html.escape(label)}&nbsp;&nbsp;{text}"
                indent = 40 + 32 * shape.level
                look = f' style="white-space: pre-wrap; text-indent: -20px; margin-left: {indent}px"'
            yield f"<{tag}{_ALIGNMENTS.get(shape.align, '')}{look}>{text}</{tag}>"
        yield from (f"</{tag}>" for tag, _ in reversed(lists))

    def _inline(self, paragraph: Paragraph) -> str:
        return "".join(map(self._run, paragraph.runs))

    def _run(self, run: Run) -> str:
        style = run.style
        text = html.escape(run.text).replace(LINE_BREAK, "<br>")
        if style.embedded != NONE:
            return text.replace(OBJECT, self._embed(style.embedded))
        tags = {"b": style.bold, "i": style.italic, "u": style.underline, "s": style.strike}
        for tag, is_on in (tags | {"sup": style.script > 0, "sub": style.script < 0}).items():
            text = f"<{tag}>{text}</{tag}>" if is_on else text
        return text
