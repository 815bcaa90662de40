"""Formatted text to Markdown and back. A Markdown file that is only edited never comes through here."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count, groupby
from typing import TYPE_CHECKING

from editor.files.formatted import (
    DEEPEST_LEVEL,
    LINE_BREAK,
    OBJECT,
    Marker,
    Paragraph,
    Run,
    Shape,
    Style,
    merged,
)
from editor.files.list_labels import list_labels
from editor.files.losses import Loss, Losses

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_MARKS = re.compile(r"[\\`*\[\]]|(?<![^\W_])_|_(?![^\W_])|<(?=\S)|&(?=#?\w+;)|~(?=~)")
_BLOCK_MARK = re.compile(r"^( *)(\d+(?=[.)](?:\s|$))|(?=[#>]|[-+=]+(?:\s|$)))", re.MULTILINE)
_INDENT = "    "


@cache
def _parser(preset: str = "commonmark") -> MarkdownIt:
    """HTML in the text stays text."""
    from markdown_it import MarkdownIt  # Not needed at start-up.

    return MarkdownIt(preset, {"html": False})


def markdown_as_html(text: str) -> str:
    """A picture becomes a link, so that printing or copying reads no other file."""
    return str(_parser("js-default").disable("image").render(text))


def from_markdown(lines: Sequence[str]) -> tuple[list[Paragraph], Losses]:
    paragraphs, losses = list[Paragraph](), Losses()
    lists, list_ids = list[tuple[Marker, int]](), count(-1, -1)
    heading, starts_item = 0, False
    environment: dict[str, dict[str, dict[str, str]]] = {}
    for token in _parser().parse("\n".join(lines), environment):
        if token.type in ("bullet_list_open", "ordered_list_open"):
            lists.append((Marker.BULLET if token.tag == "ul" else Marker.NUMBER, next(list_ids)))
        elif token.type in ("bullet_list_close", "ordered_list_close"):
            lists.pop()
        elif token.type.startswith("heading"):
            heading = int(token.tag[1]) if token.nesting > 0 else 0
        elif token.type.startswith("list_item"):
            starts_item = token.nesting > 0
        elif token.type == "inline":
            shape = (
                Shape(heading, *lists[-1], min(len(lists) - 1, DEEPEST_LEVEL))
                if starts_item
                else Shape(heading)
            )
            paragraphs.append(Paragraph(merged(_runs(token.children or [], bool(heading), losses)), shape))
            starts_item = False
        elif token.type in ("fence", "code_block", "hr", "blockquote_open"):
            losses[Loss.MARKDOWN] += 1
            paragraphs += [Paragraph(merged([Run(line)])) for line in token.content.splitlines()]
    written = "\n".join(paragraph.text for paragraph in paragraphs)
    for label, target in environment.get("references", {}).items():  # One that no link uses is still text.
        if target["href"] not in written:
            paragraphs.append(Paragraph((Run(f"{label}: {target['href']} {target['title']}".strip()),)))
    return paragraphs or [Paragraph()], losses


def _runs(tokens: Sequence[Token], is_heading: bool, losses: Losses) -> Iterator[Run]:
    depth, address, shown = {"strong": 0, "em": 0}, "", ""
    for token in tokens:
        style, text = Style(is_heading or depth["strong"] > 0, depth["em"] > 0), token.content
        if token.tag in depth:
            depth[token.tag] += token.nesting
        elif token.type.endswith("break"):  # Kept, since a table or an address needs its lines.
            text = LINE_BREAK
        elif token.type == "link_open":
            address, shown = f"{token.attrGet('href')} {token.attrGet('title') or ''}".strip(), ""
        elif token.type == "link_close":
            text = "" if address.removeprefix("mailto:") == shown else f" ({address})"
        elif token.type == "image":
            text = f"{text} ({token.attrGet('src')})"
        losses[Loss.MARKDOWN] += token.type in ("link_open", "image", "code_inline")
        shown += text
        yield Run(text, style)


def to_markdown(paragraphs: Sequence[Paragraph]) -> list[str]:
    lines, depth = list[str](), -1
    # Markdown has only numbers, whatever the list had.
    shapes = (
        paragraph.shape._replace(list_id=-abs(paragraph.shape.list_id), level=3 * paragraph.shape.level)
        for paragraph in paragraphs
    )
    for paragraph, label in zip(paragraphs, list_labels(shapes, {}), strict=True):
        shape, text = paragraph.shape, _inline(paragraph)
        if not text.strip():
            continue
        if lines and not (shape.marker and depth >= 0):
            lines.append("")
        depth = min(shape.level, depth + 1) if shape.marker else -1
        lead = (
            _INDENT * depth + ("- " if shape.marker == Marker.BULLET else f"{label} ") if shape.marker else ""
        )
        if heading := min(shape.heading or shape.is_title, 6):
            lines.append(f"{lead}{'#' * heading} {text.replace(LINE_BREAK, ' ')}")
        else:
            text = _BLOCK_MARK.sub(r"\1\2\\", text.strip(" \t").replace(LINE_BREAK, "  \n"))
            lines += (lead + text.replace("\n", "\n" + " " * len(lead))).split("\n")
    return lines or [""]


def _inline(paragraph: Paragraph) -> str:
    pieces = []
    is_heading = paragraph.shape.heading or paragraph.shape.is_title
    for marks, runs in groupby(
        paragraph.runs, lambda run: "**" * (run.style.bold and not is_heading) + "*" * run.style.italic
    ):
        text = _MARKS.sub(r"\\\g<0>", "".join(run.text for run in runs).replace(OBJECT, ""))
        core = text.strip()  # A mark beside a space is no mark.
        pieces.append(text.replace(core, f"{marks}{core}{marks}", 1) if core else text)
    return "".join(pieces)
