"""Formatted text to Markdown and back. A Markdown file that is only edited never comes through here."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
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
    unformatted,
)
from editor.files.list_labels import Lists, list_labels
from editor.files.losses import Loss, Losses

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_MARKS = re.compile(r"[\\`*\[\]]|(?<![^\W_])_|_(?![^\W_])|<(?=\S)|&(?=#?\w+;)|~(?=~)")
_BLOCK_MARK = re.compile(r"^( *)(\d+(?=[.)](?:\s|$))|(?=[#>]|[-+=]+(?:\s|$)))", re.MULTILINE)
_PLAIN_NUMBER, _LETTERS = re.compile(r"[0-9]{1,9}[.)]"), re.compile(r"[a-z]+\.")
_INDENT = "    "


@cache
def _parser(preset: str = "commonmark") -> MarkdownIt:
    """HTML in the text stays text."""
    from markdown_it import MarkdownIt  # Not needed at start-up.

    # It drops whatever is nested more deeply than it allows.
    options = {"html": False, "maxNesting": 100, "store_labels": True}
    return MarkdownIt(preset, options | {"inline_definitions": preset == "commonmark"})


def markdown_as_html(text: str) -> str:
    """A picture becomes a link, so that printing or copying reads no other file."""
    return str(_parser("js-default").disable("image").render(text))


def from_markdown(lines: Sequence[str]) -> tuple[list[Paragraph], Losses]:
    paragraphs, losses = list[Paragraph](), Losses()
    lists, list_ids = list[_List](), count(-1, -1)
    heading, item, lead = 0, Shape(), ""
    tokens = _parser().parse("\n".join(lines))
    linked = {inner.meta.get("label") for token in tokens for inner in token.children or ()}
    for token in tokens:
        if token.type in ("bullet_list_open", "ordered_list_open"):
            lists.append(_List(Marker.BULLET if token.tag == "ul" else Marker.NUMBER, next(list_ids)))
        elif token.type in ("bullet_list_close", "ordered_list_close"):
            lists.pop()
        elif token.type.startswith("heading"):
            heading = int(token.tag[1]) if token.nesting > 0 else 0
        elif token.type == "list_item_open" and lists[-1].counts(token.info):
            item = Shape(0, lists[-1].marker, lists[-1].id, min(len(lists) - 1, DEEPEST_LEVEL))
        elif token.type == "list_item_open":
            lead += f"{token.info}{token.markup} "
        elif token.type == "inline" or (token.type == "list_item_close" and (lead or item.marker)):
            runs = [*_runs(token.children or [], bool(heading), losses)]
            runs.insert(0, Run(lead if runs else lead.rstrip()))
            paragraphs.append(Paragraph(merged(runs), item._replace(heading=heading)))
            item, lead = Shape(), ""
        elif token.type in ("fence", "code_block", "hr", "blockquote_open"):
            losses[Loss.MARKDOWN] += 1
            paragraphs += unformatted(token.content.splitlines())
        elif token.type == "definition" and token.meta["id"] in linked:
            linked.remove(token.meta["id"])
        elif token.type == "definition":  # One that no link uses is still text.
            paragraphs += unformatted(lines[slice(*token.map or [0])])
    return paragraphs or [Paragraph()], losses


@dataclass
class _List:
    marker: Marker
    id: int
    length: int = 0

    def counts(self, number: str) -> bool:
        """Takes an item, unless counting would change its number, as that of the date `3. Mai`."""
        follows = not number or int(number) in (1, self.length + 1)
        self.length += follows
        return follows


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


def to_markdown(paragraphs: Sequence[Paragraph], lists: Lists | None = None) -> list[str]:
    lines, depth = list[str](), -1
    for paragraph, label in _numbered(paragraphs, lists or {}):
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


def _numbered(paragraphs: Sequence[Paragraph], lists: Lists) -> Iterator[tuple[Paragraph, str]]:
    """Markdown counts only in plain numbers. `a.` becomes `1.`, and `2.1` or `Question 3` stays as text."""
    shapes = [paragraph.shape for paragraph in paragraphs]
    decimal = (shape._replace(list_id=-abs(shape.list_id), level=3 * shape.level) for shape in shapes)
    labels = zip(paragraphs, list_labels(shapes, lists), list_labels(decimal, {}), strict=True)
    for (runs, shape), own, number in labels:
        if _PLAIN_NUMBER.fullmatch(own) and runs:
            yield Paragraph(runs, shape), own
        elif shape.marker == Marker.NUMBER and not (_LETTERS.fullmatch(own) and runs):
            yield Paragraph(merged([Run(f"{own} "), *runs]), shape._replace(marker=Marker.NONE)), ""
        else:
            yield Paragraph(runs, shape), number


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
