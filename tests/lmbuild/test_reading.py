import random
import subprocess
import sys
import textwrap

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lmbuild.inputs import decoding
from lmbuild.inputs.reading import document_text
from lmbuild.inputs.wrapping import unwrapped
from predictor import ForewordError

GERMAN = "Die Bäckerei öffnet früh, und die Straße ist noch grün vom Regen.\n"
RUSSIAN = "Мы пошли домой, потому что на улице начался сильный дождь.\n"
PROSE = (
    "The ferry left before dawn, and nobody on the quay thought to wave. We stood at the rail until the "
    "lamps of the town were gone, and then went below to look for something warm to drink. It was late."
)


@pytest.fixture
def read(tmp_path):
    def read(data, name="file.txt"):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return "".join(document_text(tmp_path / name))

    return read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((GERMAN, name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252")),
        *((RUSSIAN, name) for name in ("utf-8", "utf-16-be", "cp1251", "koi8-r", "cp866")),
        *(
            (text, "cp1252")
            for text in ("It was naïve.\n", "I don’t know.\n", "naïve résumé\n", "Add ½ cup\n")
        ),
    ],
)
def test_ordinary_encodings(read, text, encoding):
    assert read(text.encode(encoding)) == text


def test_one_stray_byte_spoils_only_itself(read):
    text = read(GERMAN.encode() * 50 + b"\xff" + GERMAN.encode() * 50)
    assert text == GERMAN * 50 + "\ufffd" + GERMAN * 50


@pytest.mark.parametrize(("text", "encoding"), [(GERMAN, "cp1252"), (RUSSIAN, "cp1251")])
@pytest.mark.parametrize("start", ["Plain words.\n" * 100_000, GERMAN], ids=["ascii", "utf-8"])
def test_legacy_text_after_another_start(read, start, text, encoding):
    assert read(start.encode() + text.encode(encoding)) == start + text


@pytest.mark.parametrize("nuls", [1, 4096])
def test_nuls_lose_no_text(read, nuls):
    text = GERMAN * 20 + "\0" * nuls + GERMAN
    assert read(text) == text


@pytest.mark.parametrize("block", [70, 71, 72, 73])
def test_blocks_may_part_a_character_or_a_line_end(read, monkeypatch, block):
    monkeypatch.setattr(decoding, "BLOCK", block)
    assert read((RUSSIAN * 80).replace("\n", "\r\n")) == RUSSIAN * 80


def test_hard_wrapping_is_undone(read):
    wrapped = textwrap.fill(PROSE, 50)
    assert read(f"A title\n\n{wrapped}\n\n{wrapped}") == f"A title\n\n{PROSE}\n\n{PROSE}\n"


@given(st.integers(4, 11))
def test_a_wrapped_paragraph_may_span_blocks(cut):
    lines = f"{textwrap.fill(PROSE, 50)}\n\n".splitlines(keepends=True) * 3
    assert "".join(unwrapped(["".join(lines[:cut]), "".join(lines[cut:])])) == f"{PROSE}\n\n" * 3


def test_messages_are_not_taken_for_wrapped_text(read, invented_sentences):
    for text in (invented_sentences(200), GERMAN * 9):
        assert read(text) == text


def test_markdown_loses_its_code_and_front_matter(read):
    text = "---\ntitle: x\n---\nBefore.\n```py\nimport this\n```\nAfter.\n"
    assert read(text, "notes.MD").split() == ["Before.", "After."]


def test_word_documents_with_their_tables(tmp_path):
    document = docx.Document()
    document.add_paragraph("Dear ").add_run("Zoë,").bold = True
    document.add_table(1, 1).cell(0, 0).text = "In a cell."
    document.save(tmp_path / "letter.docx")
    assert "".join(document_text(tmp_path / "letter.docx")) == "Dear Zoë,\nIn a cell.\n"


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.docx", b"plain words", "not a Word document"),
        ("a.txt", random.Random(1).randbytes(999), "not a text file"),
        ("a.pdf", b"%PDF-1.4\n1 0 obj", "not a text file"),
        ("a.rtf", rb"{\rtf1\ansi words}", "Rich Text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_refused(read, name, data, cause):
    with pytest.raises(ForewordError, match=cause):
        read(data, name)


def test_the_reader_is_light_to_import():
    code = "import sys, lmbuild.inputs.reading; sys.exit('nltk' in sys.modules or 'docx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_form_field_in_a_word_document_is_read(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("We met ")
    field, content = docx.oxml.OxmlElement("w:sdt"), docx.oxml.OxmlElement("w:sdtContent")
    content.append(paragraph.add_run("them").element)
    field.append(content)
    paragraph._element.append(field)
    paragraph.add_run(" today.")
    document.save(tmp_path / "form.docx")
    assert "".join(document_text(tmp_path / "form.docx")) == "We met them today.\n"
