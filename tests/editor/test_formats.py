import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.files.limits import FileError
from editor.files.text_format import decode
from editor.page.page import Page
from editor.settings.store import Settings

AWKWARD = st.text("a é🐢\n\r\t\u00a0\u2028\u2029\ufeff\ufffc\ufdd0\x0c")


@given(text=AWKWARD, encoding=st.sampled_from(["utf_8", "utf_16_le", "utf_16_be", "utf_32_be"]))
def test_bytes_round_trip(text, encoding):
    lines, text_format = decode(text.encode(encoding), encoding)
    assert text_format.encode(lines) == text.encode(encoding)


@given(text=AWKWARD, edits=st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30), AWKWARD), max_size=4))
def test_the_lines_follow_edits_and_undo(qapp, text, edits):
    page, lines = Page(Settings()), decode(text.encode(), "utf_8")[0]
    page.lines.load(lines)
    for start, end, inserted in edits:
        cursor = page.textCursor()
        for index, mode in ((start, cursor.MoveMode.MoveAnchor), (end, cursor.MoveMode.KeepAnchor)):
            cursor.setPosition(len(page.lines.text()[:index].encode("utf-16-le")) // 2, mode)
        cursor.insertText(inserted)
        assert page.lines.size == len(page.lines.text().encode("utf-16-le")) // 2
        assert page.lines.all == page.document().toRawText().split("\u2029")
    while page.document().isUndoAvailable():
        page.undo()
    assert page.lines.all == lines


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Hyvää päivää, tämä on pieni testi", "utf_8"),
        ("Le garçon a mangé une crème brûlée à Noël.", "cp1252"),
        ("Привет, как дела? Это небольшой тест.", "cp1251"),
        ("こんにちは、世界。これはテストです。", "cp932"),
        ("A café by the river", "utf_16"),
        ("A café by the river", "cp1252"),
        ("It’s 5€", "cp1252"),
        ("Zażółć gęślą jaźń", "cp1250"),
        ("Привет, как дела? Это небольшой тест.", "koi8_r"),
        ("A café by the river", "utf_8_sig"),
        ("A café by the river", "utf_16_be"),
        ("A café by the river", "utf_32"),
        ("", "utf_8"),
    ],
)
def test_encodings_are_detected(text, encoding):
    lines, text_format = decode(text.encode(encoding))
    assert lines == [text]
    assert text_format.encode(lines) == text.encode(encoding)


@pytest.mark.parametrize("encoding", ["utf_8", "cp1252"])
def test_the_whole_file_decides_its_encoding(encoding):
    lines, text_format = decode(("A plain line.\n" * 30_000 + "A café by the river").encode(encoding))
    assert (lines[-1], text_format.encoding) == ("A café by the river", encoding)


def test_plain_ascii_is_taken_as_utf_8():
    assert decode(b"BM is short")[1].name == "UTF-8"


def test_an_edit_keeps_the_other_lines_as_they_were():
    _, mixed = decode(b"a\r\nb\nc\rd\ne")
    assert mixed.encode(["a!", "b", "new", "c", "d", "e!"]) == b"a!\r\nb\nnew\nc\rd\ne!"
    lines, japanese = decode(b"\x87\x90\nb", "cp932")
    assert japanese.encode([lines[0], "c"]) == b"\x87\x90\nc"


@pytest.mark.parametrize(
    ("data", "reason"),
    [(bytes(range(256)) * 9, "not plain text"), (b"word " * 30_000, "paragraph")],
    ids=["a", "b"],
)
def test_refusals_name_the_reason(data, reason):
    with pytest.raises(FileError, match=reason):
        decode(data)


@pytest.mark.parametrize("ends", [["\n"], ["\r\n"], ["\r"], ["\r\n", "\n"]], ids=ascii)
def test_a_text_of_many_pieces_round_trips(ends):
    lines = ["é" * (1 + number % 7) for number in range(60_000)]
    data = "".join(line + ends[number % len(ends)] for number, line in enumerate(lines)).encode("utf-8-sig")
    read, text_format = decode(data, "utf_8")
    assert read == [*lines, ""]
    assert text_format.encode(read) == data


@pytest.mark.parametrize("fault", [b"\xff and more", b"\xc3"], ids=["inside", "cut short"])
def test_a_byte_that_does_not_fit_is_named_however_far_in(fault):
    with pytest.raises(FileError, match="byte 600,001 does not fit"):
        decode("café\n".encode() * 100_000 + fault, "utf_8")
