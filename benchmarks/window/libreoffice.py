"""Edits Word documents at random, and has LibreOffice say whether each saved file is what the page showed.

It takes a worksheet of its own, a new document, and every .docx among the `--corpus` files and folders.
"""

import os
import random
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from benchmarks.harness import Inputs, Missing, Result, Row, Target, measure
from benchmarks.window import stage
from benchmarks.window.word_edits import edit_at_random
from benchmarks.window.word_samples import worksheet
from editor.files.formatted import LINE_BREAK, NONE, Marker, Paragraph
from editor.files.word.markup import Element, name

ONLY_WHEN_NAMED = True
_SEEDS, _EDITS = 5, 40
_PASSED_OVER = {"note", "annotation", "frame", "custom-shape", "tracked-changes"}
_CHARACTERS = {"tab": "\t", "line-break": LINE_BREAK}


class Seen(NamedTuple):
    """A paragraph that has text."""

    text: str
    emphases: str
    """For each letter, a digit: 1 for bold, plus 2 for italic, plus 4 for underline."""
    heading: int
    marker: str
    level: int
    in_table: bool

    def trimmed(self) -> Seen:
        """LibreOffice drops the spaces that end a cell, in a file from before Word 2013."""
        text = self.text.rstrip(" ") if self.in_table else self.text
        return self._replace(text=text, emphases=self.emphases[: len(text)])


def rows(inputs: Inputs) -> Iterator[Row]:
    found = [file for path in inputs.corpus for file in (path, *path.glob("*")) if file.suffix == ".docx"]
    program = shutil.which("soffice") or Missing("LibreOffice is not installed")
    size = f"{(len(found) + 2) * _SEEDS} files, {_EDITS} edits each"
    yield Row(
        "Word files that differ in LibreOffice",
        "window",
        size,
        measure(_judge, program, found),
        target=Target(0),
    )


def _judge(program: str, given: Sequence[Path]) -> Result:
    folder = Path(os.environ["FOREWORD_HOME"])
    shown = edit_copies([worksheet(folder / "worksheet.docx"), *given, None], folder, range(_SEEDS))
    differing = [
        path.name for path, seen in opened(program, list(shown), folder).items() if seen != shown[path]
    ]
    return Result(len(differing), "files", megabytes=0, note=" ".join(differing))


def edit_copies(originals: Sequence[Path | None], folder: Path, seeds: range) -> dict[Path, list[Seen]]:
    """Each saved file, with what the page showed. None stands for a new document."""
    window, shown = stage.editor(), {}
    for original in originals:
        for seed in seeds:
            path = folder / f"{original.stem if original else 'new'}-{seed}.docx"
            if original:
                path.write_bytes(original.read_bytes())
            window.files.open(path, create=True)
            document, chance = window.tabs.current, random.Random(path.name)
            for _ in range(_EDITS):
                edit_at_random(window, chance)
            contents = document.contents()
            path.write_bytes(contents.encode()[0])
            shown[path] = [
                seen.trimmed()
                for seen in map(_shown, getattr(contents, "paragraphs", ()))
                if seen.text.strip()
            ]
            window.tabs.remove(document)
    return shown


def opened(program: str, paths: Sequence[Path], folder: Path) -> dict[Path, list[Seen] | None]:
    """What LibreOffice finds in each file, or None if it cannot open it."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [
        program,
        profile,
        "--headless",
        "--convert-to",
        "fodt",
        "--outdir",
        str(folder),
        *map(str, paths),
    ]
    subprocess.run(command, check=True, capture_output=True)
    converted = {path: path.with_suffix(".fodt") for path in paths}
    return {
        path: _OpenDocument(file).paragraphs() if file.exists() else None for path, file in converted.items()
    }


def _shown(paragraph: Paragraph) -> Seen:
    runs, shape = [run for run in paragraph.runs if run.style.embedded == NONE], paragraph.shape
    emphases = "".join(
        str(style.bold + 2 * style.italic + 4 * style.underline) * len(text) for text, style in runs
    )
    return Seen(
        "".join(run.text for run in runs),
        emphases,
        shape.heading,
        shape.marker,
        shape.level,
        bool(shape.cell),
    )


class _OpenDocument:
    """Reads LibreOffice's own flat format, with no help from Foreword's reader."""

    def __init__(self, path: Path) -> None:
        self._root = etree.parse(path).getroot()
        for element in self._root.iter("{*}*"):
            for key in element.keys():  # noqa: SIM118
                element.set(key.rpartition("}")[2], element.attrib.pop(key))
        self._deletions = {one.getparent().get("id") for one in self._root.iter("{*}deletion")}
        self._in_deletion = False
        styles = self._root.iter("{*}style", "{*}list-style")
        self._styles = {(style.get("family", "list"), style.get("name")): style for style in styles}

    def paragraphs(self) -> list[Seen]:
        found = []
        for element in self._root.find("{*}body").iter("{*}p", "{*}h"):
            around = [name(ancestor) for ancestor in element.iterancestors()]
            if _PASSED_OVER.isdisjoint(around):
                styles = list(self._ancestry("paragraph", element.get("style-name")))
                pieces = list(self._pieces(element, styles))
                text, emphases = (
                    "".join(text for text, _ in pieces),
                    "".join(look * len(text) for text, look in pieces),
                )
                named = [re.fullmatch(r"Heading_20_(\d)", style.get("name")) for style in styles]
                heading = next((int(match[1]) for match in named if match), 0)
                found.append(Seen(text, emphases, heading, *self._listing(element), "table-cell" in around))
        return [seen.trimmed() for seen in found if seen.text.strip()]

    def _listing(self, paragraph: Element) -> tuple[str, int]:
        lists = list(paragraph.iterancestors("{*}list"))
        if not lists or name(paragraph.getparent()) != "list-item":
            return Marker.NONE, 0
        overrides = [item.get("style-override") for item in paragraph.iterancestors("{*}list-item")]
        style = self._styles["list", next(filter(None, overrides), lists[-1].get("style-name"))]
        level = next(level for level in style if level.get("level") == str(len(lists)))
        return Marker.NUMBER if name(level).endswith("number") else Marker.BULLET, len(lists) - 1

    def _pieces(self, parent: Element, styles: list[Element]) -> Iterator[tuple[str, str]]:
        properties = [found for style in styles if (found := style.find("{*}text-properties")) is not None]
        weight, slant, line, display = (
            next(filter(None, (one.get(key) for one in properties)), "")
            for key in ("font-weight", "font-style", "text-underline-style", "display")
        )
        if display == "none":
            return
        look = str((weight == "bold") + 2 * (slant == "italic") + 4 * (line not in ("", "none")))
        yield self._shown(parent.text), look
        for element in parent:
            if (tag := name(element)) == "s":
                yield self._shown(" " * int(element.get("c", 1))), look
            elif element.get("change-id") in self._deletions:
                self._in_deletion = tag == "change-start"
            elif tag in _CHARACTERS:
                yield _CHARACTERS[tag], look
            elif tag not in _PASSED_OVER:
                own = self._ancestry("text", element.get("style-name") if tag == "span" else None)
                yield from self._pieces(element, [*own, *styles])
            yield self._shown(element.tail), look

    def _shown(self, text: str | None) -> str:
        """Like Word with no markup, the page leaves out a tracked deletion."""
        return "" if self._in_deletion else re.sub(r"\n *", "", text or "")

    def _ancestry(self, family: str, style_name: str | None) -> Iterator[Element]:
        while (style := self._styles.get((family, style_name))) is not None:
            yield style
            style_name = style.get("parent-style-name")
