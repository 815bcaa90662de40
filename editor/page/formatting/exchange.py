"""Formatted text on its way to and from the clipboard, and to paper."""

import base64
import html
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QTextBlock, QTextDocument, QTextListFormat

from editor.files.formatted import (
    DEEPEST_LEVEL,
    NONE,
    OBJECT,
    Embedded,
    EmbeddedKind,
    Marker,
    Paragraph,
    Run,
    Shape,
    Style,
    from_json,
    merged,
)
from editor.files.html_writer import HtmlWriter
from editor.page.formatting.formats import emphases
from editor.page.formatting.objects import picture_format

PARAGRAPHS_TYPE = "application/x-foreword-paragraphs"
_LONGEST_HTML = 5_000_000
"""More is pasted as plain text, since Qt reads it in one go."""
_PIXELS_PER_POINT, _WIDEST_PICTURE = 96 / 72, 600
_BULLETS = (
    QTextListFormat.Style.ListDisc,
    QTextListFormat.Style.ListCircle,
    QTextListFormat.Style.ListSquare,
)


class Pasted(NamedTuple):
    paragraphs: list[Paragraph]
    origin: str = ""
    """Names the page that they were copied from, if that is one of ours."""


def as_json(pasted: Pasted) -> bytes:
    return json.dumps(pasted).encode()


def formatted_text(source: QMimeData) -> Pasted | None:
    """None if it has no formatting that a page could keep."""
    if source.hasFormat(PARAGRAPHS_TYPE):
        with suppress(ValueError, TypeError):  # Another release may have put it there.
            paragraphs, origin = json.loads(bytes(source.data(PARAGRAPHS_TYPE).data()))
            return Pasted(list(map(from_json, paragraphs)), origin)
    if not source.hasHtml() or len(text := source.html()) > _LONGEST_HTML:
        return None
    paragraphs = list(_from_html(text))
    is_formatted = any(
        shape != Shape() or any(style != Style() for _, style in runs) for runs, shape in paragraphs
    )
    return Pasted(paragraphs) if is_formatted else None


def as_html(
    paragraphs: Sequence[Paragraph], labels: Sequence[str], embedded: Sequence[Embedded], *, for_paper: bool
) -> str:
    """Notes are numbered, and follow the text."""
    notes: list[str] = []

    def embed(number: int) -> str:
        found = embedded[number]
        if found.kind is EmbeddedKind.NOTE:
            notes.append(f"<p><small><sup>{len(notes) + 1}</sup> {html.escape(found.text)}</small></p>")
            return f"<sup>{len(notes)}</sup>"
        if found.kind is EmbeddedKind.BREAK:
            return '</p><p style="page-break-before: always">' if for_paper else ""
        if picture_format(found.picture):
            return _image(found)
        return f"[{html.escape(found.text)}]" if found.text else ""

    body = HtmlWriter(embed, for_paper=for_paper).write(paragraphs, labels)
    return body + "<hr>" * bool(notes) + "".join(notes)


def _image(embedded: Embedded) -> str:
    width, height = (side * _PIXELS_PER_POINT for side in embedded.size)
    scale = min(1, _WIDEST_PICTURE / max(width, 1))
    size = f' width="{round(width * scale)}" height="{round(height * scale)}"' if width and height else ""
    address = (
        f"data:image/{picture_format(embedded.picture)};base64,{base64.b64encode(embedded.picture).decode()}"
    )
    return f'<img src="{address}" alt="{html.escape(embedded.text)}"{size}>'


class _Unconnected(QTextDocument):
    """Reads none of the pictures and style sheets that pasted HTML names."""

    def loadResource(self, _type: int, _name: object) -> None:
        return None


def _from_html(text: str) -> Iterator[Paragraph]:
    document = _Unconnected()
    document.setHtml(text)
    block = document.begin()
    while block.isValid():
        runs = merged(_runs(block))
        yield Paragraph(runs if block.text() != "\u00a0" else (), _shape(block))
        block = block.next()


def _runs(block: QTextBlock) -> Iterator[Run]:
    fragments = block.begin()
    while not fragments.atEnd():
        fragment = fragments.fragment()
        style = Style().switched(**emphases(look := fragment.charFormat()))
        # A link's address is not kept, so it must not look like one.
        yield Run(
            fragment.text().replace(OBJECT, ""), style._replace(underline=False) if look.isAnchor() else style
        )
        fragments += 1


def _shape(block: QTextBlock) -> Shape:
    shape = Shape(block.blockFormat().headingLevel())
    if not (items := block.textList()):
        return shape
    look = items.format()
    marker = Marker.BULLET if look.style() in _BULLETS else Marker.NUMBER
    level = max(0, min(look.indent() - 1, DEEPEST_LEVEL))
    return shape._replace(marker=marker, list_id=NONE - items.objectIndex(), level=level)
