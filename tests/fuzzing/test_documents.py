"""A damaged document is refused with a reason, or else it can be edited, converted and saved whole."""

import json
from contextlib import suppress

import pytest

from editor.documents.document import Document
from editor.files.contents import Kind, WordContents, convert, decode
from editor.files.formatted import NONE, Paragraph, Run, merged
from editor.files.limits import FileError
from editor.files.list_labels import list_labels
from editor.files.markdown import from_markdown, markdown_as_html, to_markdown
from editor.files.text_format import UnencodableError
from editor.files.word.file import read_word
from editor.page.formatting.exchange import as_html
from editor.recovery.journal import Journal, Origin, RecoveryError
from editor.settings.store import Settings
from tests.fuzzing.mutating import ODD_TEXT, encoded, mutated_tree
from tests.fuzzing.word_files import damaged_document, sample_parts, zipped

MARKDOWN = [
    *("\n", "\n", "\n\n", " ", "  ", "    ", "\t", "- ", "* ", "1. ", "7) ", "> ", "# ", " #", "---", "==="),
    *("*", "**", "_", "`", "\\", "[", "]", "]: ", "](", ")", "![", "<", ">", "&amp;", "|", '"', "\n```\n"),
]


@pytest.fixture(scope="module")
def parts(tmp_path_factory):
    return sample_parts(tmp_path_factory.mktemp("word"))


def texts(paragraphs):
    return [one.text for one in paragraphs]


def use_in_every_way(contents):
    labels = list(list_labels([one.shape for one in contents.paragraphs], contents.file.lists))
    as_html(contents.paragraphs, labels, contents.file.embedded, for_paper=True)
    as_html(contents.paragraphs, labels, contents.file.embedded, for_paper=False)
    for kind in (Kind.PLAIN, Kind.MARKDOWN):
        assert not any("\n" in line for line in convert(contents, kind, None)[0].lines)
    return read_word(contents.encode()[0])[0]


def edit(chance, paragraphs):
    """Types in a paragraph, splits it, empties it or makes it a heading in a list."""
    at = chance.randrange(len(paragraphs))
    runs, shape = paragraphs[at]
    styles = [run.style for run in runs if run.style.embedded == NONE]
    typed = Run("Zorblax", chance.choice(styles) if styles else shape.blank)
    paragraphs[at : at + 1] = chance.choice(
        [
            [Paragraph(merged([*runs, typed]), shape)],
            [Paragraph(runs[:1], shape), Paragraph(merged([typed, *runs[1:]]), shape)],
            [Paragraph((), shape)],
            [Paragraph(runs, shape._replace(heading=3, marker="number", list_id=-1))],
        ]
    )


def test_word_documents(fuzz, parts, tmp_path):
    def attempt(chance):
        try:
            contents = decode(tmp_path / "a.docx", damaged_document(chance, parts), None, (), limited=True)
        except FileError:
            return
        for _ in range(4):
            edit(chance, contents.paragraphs)
        saved = use_in_every_way(contents)
        assert " ".join(texts(saved)).count("Zorblax") == " ".join(texts(contents.paragraphs)).count(
            "Zorblax"
        )

    fuzz(attempt, seeds=60)


def test_markdown_keeps_every_word_through_a_word_document(fuzz):
    def attempt(chance):
        words = [f"w{number}w" for number in range(chance.randint(1, 12))]
        marks = MARKDOWN + ODD_TEXT[:20] * (chance.random() < 0.2)
        text = "".join("".join(chance.choices(marks, k=chance.randint(0, 4))) + word for word in words)
        markdown_as_html(text)
        paragraphs = from_markdown(text.split("\n"))[0]
        again = from_markdown(to_markdown(paragraphs))[0]
        for converted in map(" ".join, (texts(paragraphs), texts(again))):
            assert [word for word in words if word not in converted] == [], text

    fuzz(attempt, seeds=300)


@pytest.mark.parametrize("is_word", [True, False])
def test_recovery_copies(fuzz, qapp, parts, tmp_path, is_word):
    journal, data = Journal(tmp_path / "copy.jsonl"), zipped(parts)
    origin = Origin(str(tmp_path / "gone"), "", "utf_8", False, "\n", data * is_word)
    journal.rewrite(origin, read_word(data)[0] if is_word else ["Dear Sam,", "Thank you"])
    records = list(map(json.loads, journal.path.read_text().splitlines()))
    document = Document(Settings())

    def attempt(chance):
        changed, at = list(records), chance.choice([0, -1, -1, -1])
        changed[at] = mutated_tree(chance, changed[at])
        journal.path.write_bytes(encoded(chance, "".join(json.dumps(one) + "\n" for one in changed)))
        try:
            document.restore(*journal.read())
        except RecoveryError, FileError:
            return
        document.page.grab()
        assert len(document.page.lines.all) == document.page.blockCount()
        if isinstance(contents := document.contents(), WordContents):
            use_in_every_way(contents)
        else:
            with suppress(UnencodableError):
                contents.encode()

    fuzz(attempt, seeds=40)
    document.recovery.close(keep=False)
    document.page.deleteLater()
    journal.delete()
