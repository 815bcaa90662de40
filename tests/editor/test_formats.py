import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from editor.files.alignment import origins
from editor.files.limits import FileError
from editor.files.text_format import decode
from editor.page.typing_area import TypingArea
from editor.settings.store import Settings

AWKWARD = st.text("a é🐢\n\r\t\u00a0\u2028\u2029\ufeff\ufffc\ufdd0\x0c\U0010fe80")
LANGUAGES = {"cp1251": ["ru"], "koi8_r": ["ru"], "cp932": ["ja"], "cp1250": ["pl"]}


@given(text=AWKWARD, encoding=st.sampled_from(["utf_8", "utf_16_le", "utf_16_be", "utf_32_be"]))
def test_bytes_round_trip(text, encoding):
    lines, text_format = decode(text.encode(encoding), encoding)
    assert text_format.encode(lines) == text.encode(encoding)


@given(text=AWKWARD, edits=st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30), AWKWARD), max_size=4))
@example(text="\ufeff\ufeffa", edits=[(0, 0, "b")])
@example(text="\ufffea", edits=[(0, 0, "b")])
def test_the_lines_follow_edits_and_undo(qapp, text, edits):
    page, lines = TypingArea(Settings()), decode(text.encode(), "utf_8")[0]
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
    lines, text_format = decode(text.encode(encoding), languages=LANGUAGES.get(encoding, ["en"]))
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
    [(bytes(range(256)) * 9, "not plain text"), (b"word " * 50_000, "paragraph")],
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


@pytest.mark.parametrize("fault", [b"\x00\xdc and more", b"a"], ids=["inside", "cut short"])
def test_a_byte_that_does_not_fit_is_named_however_far_in(fault):
    with pytest.raises(FileError, match="byte 1,000,001 does not fit"):
        decode("café\n".encode("utf_16_le") * 100_000 + fault, "utf_16_le")


@given(
    st.lists(st.sampled_from([b"a", b"\n", b"\xff", b"\xc3", b"\xa9", b"\xed\xb3", "\U0010fe80".encode()]))
)
def test_any_bytes_round_trip_as_utf_8(pieces):
    lines, text_format = decode(b"".join(pieces), "utf_8")
    assert text_format.encode(lines) == b"".join(pieces)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("abc", "AbC", [0, 1, 2]),
        ("abcde", "AcE", [0, 2, 3]),
        ("abc", "xaybz", [None, 0, None, 1, 2]),
        ("abcd", "dabc", [3, 0, 1, 2]),
        ("a-b-c-d", "A-c-D", [0, 1, 4, 5, 6]),
        ("aaaa", "AaAa", [0, 1, 2, 3]),
    ],
)
def test_each_line_is_traced_to_the_one_it_came_from(old, new, expected):
    assert list(origins(old, new)) == expected


@given(st.text("abc"), st.text("abcd"))
def test_any_edit_is_traced_within_the_old_lines(old, new):
    traced = list(origins(old, new))
    assert len(traced) == len(new)
    assert set(traced) <= {None, *range(len(old))}


@pytest.mark.parametrize("line", ["Line {}", "The same"])
def test_mixed_line_ends_cost_a_few_comparisons_a_line(line):
    class Counted(str):
        comparisons = 0
        __hash__ = str.__hash__

        def __eq__(self, other):
            Counted.comparisons += 1
            return str.__eq__(self, other)

    def file(lines):
        return "".join(text + ("\n" if at == 801 else "\r\n") for at, text in enumerate(lines)).encode()

    old = [line.format(number) for number in range(2000)]
    new = [Counted(text + "!" * (number % 2)) for number, text in enumerate(old)]
    assert decode(file(old))[1].encode([*new, ""]) == file(new)
    assert Counted.comparisons < 10 * len(new)
