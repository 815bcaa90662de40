"""The three kinds of document, and how each is read, written and made from another."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from editor.files import text_format
from editor.files.endings import WORD_ENDING, ending
from editor.files.formatted import LINE_BREAK, NONE, OBJECT, EmbeddedKind, Paragraph, Run, merged, unformatted
from editor.files.list_labels import list_labels
from editor.files.losses import OF_EMBEDDED, Loss, Losses
from editor.files.markdown import from_markdown, to_markdown
from editor.files.text_format import TextFormat

if TYPE_CHECKING:
    from editor.files.word.file import WordFile


class Kind(Enum):
    PLAIN = auto()
    MARKDOWN = auto()
    WORD = auto()

    @property
    def ending(self) -> str:
        return {Kind.PLAIN: ".txt", Kind.MARKDOWN: ".md", Kind.WORD: WORD_ENDING}[self]


def kind_of(path: Path | None) -> Kind:
    """What a file of that name must hold."""
    kinds = {WORD_ENDING: Kind.WORD, ".md": Kind.MARKDOWN, ".markdown": Kind.MARKDOWN}
    return kinds.get(ending(path), Kind.PLAIN) if path else Kind.PLAIN


@dataclass(frozen=True)
class TextContents:
    """Plain text or Markdown, whose bytes stay exact."""

    lines: list[str]
    format: TextFormat = field(default_factory=TextFormat)
    kind: Kind = Kind.PLAIN

    def encode(self) -> tuple[bytes, Losses]:
        return self.format.encode(self.lines), Losses()


@dataclass(frozen=True)
class WordContents:
    paragraphs: list[Paragraph]
    file: WordFile
    kind = Kind.WORD

    def encode(self) -> tuple[bytes, Losses]:
        from editor.files.word import writer  # Word's format is not needed at start-up.

        return writer.write(self.file.data, self.paragraphs)


Contents = TextContents | WordContents


def decode(
    path: Path, data: bytes, encoding: str | None, languages: Iterable[str], *, limited: bool
) -> Contents:
    """Plain text under the ending of a Word document is opened as what it is."""
    if kind_of(path) is Kind.WORD:
        from editor.files.word.file import read_word
        from editor.files.word.package import is_package

        if is_package(data) or b"\0" in data:
            return WordContents(*read_word(data, limited=limited))
    kind = Kind.MARKDOWN if kind_of(path) is Kind.MARKDOWN else Kind.PLAIN
    return TextContents(*text_format.decode(data, encoding, languages, limited=limited), kind)


def convert(contents: Contents, kind: Kind, blank: Callable[[], WordFile]) -> tuple[Contents, Losses]:
    """The same words as another kind of document, and what that cannot hold."""
    if contents.kind is kind:
        return contents, Losses()
    if isinstance(contents, WordContents):
        if kind is Kind.MARKDOWN:
            lines = to_markdown(list(_with_objects_as_text(contents)), contents.file.lists)
        else:
            shapes = [paragraph.shape for paragraph in contents.paragraphs]
            lines = plain_lines(contents, list_labels(shapes, contents.file.lists))
        return TextContents(lines, kind=kind), _lost_as_text(contents, kind)
    if kind is not Kind.WORD:
        return replace(contents, kind=kind), Losses()
    if contents.kind is Kind.PLAIN:
        return WordContents(unformatted(contents.lines), blank()), Losses()
    paragraphs, losses = from_markdown(contents.lines)
    return WordContents(paragraphs, blank()), +losses


def _with_objects_as_text(contents: WordContents) -> Iterator[Paragraph]:
    """The words of notes, text boxes and equations stay, in brackets."""

    def spelt_out(run: Run) -> Run:
        if run.style.embedded == NONE:
            return run
        found = contents.file.embedded[run.style.embedded]
        return Run(run.text.replace(OBJECT, f"[{found.text}]" if found.text else ""))

    return (one._replace(runs=merged(map(spelt_out, one.runs))) for one in contents.paragraphs)


def plain_lines(contents: WordContents, labels: Iterable[str]) -> list[str]:
    """A row of a table is a line, with tabs between its cells."""
    paragraphs, lines = _with_objects_as_text(contents), []
    texts = [
        (one.shape.cell[:3], "  " * one.shape.level + f"{label} " * bool(label) + one.text)
        for one, label in zip(paragraphs, labels, strict=True)
    ]
    for row, inside in groupby(texts, lambda entry: entry[0][:2]):
        cells = [[text for _, text in cell] for _, cell in groupby(inside, lambda entry: entry[0])]
        for line in ["\t".join(map(" ".join, cells))] if row else cells[0]:
            lines += line.split(LINE_BREAK)
    return lines


def _lost_as_text(contents: WordContents, kind: Kind) -> Losses:
    losses = contents.file.unshown.copy()
    for paragraph in contents.paragraphs:
        shape, styles = paragraph.shape, [run.style for run in paragraph.runs]
        losses[Loss.TABLE] += bool(shape.cell)
        losses[Loss.UNDERLINE] += any(style.underline for style in styles)
        losses[Loss.STRIKE] += any(style.strike for style in styles)
        for found in (contents.file.embedded[style.embedded] for style in styles if style.embedded != NONE):
            losses[Loss.LAYOUT if found.kind is EmbeddedKind.BREAK else OF_EMBEDDED[found.kind]] += 1
        if kind is Kind.PLAIN:
            losses[Loss.HEADING] += bool(shape.heading or shape.is_title)
            losses[Loss.LIST] += bool(shape.marker)
            losses[Loss.EMPHASIS] += not shape.heading and any(style.bold or style.italic for style in styles)
    return +losses
