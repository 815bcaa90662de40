"""Files open as they were written, and whatever Foreword saves, it opens."""

import pytest

from editor.files import limits


@pytest.fixture
def file(tmp_path):
    return tmp_path / "letter.txt"


@pytest.mark.parametrize("text", ["I don’t know.", "naïve résumé", "Add ½ cup", "déjà vu"])
def test_a_short_windows_text(start, file, text):
    file.write_bytes(text.encode("cp1252"))
    assert start(file).text == f"|{text}"


def test_the_models_language_brings_its_code_pages(start, file):
    file.write_bytes("Привет".encode("cp1251"))
    assert start(file, model="ru").text == "|Привет"


@pytest.mark.usefixtures("as_typed")
def test_a_file_in_an_unexpected_encoding_opens_unharmed_and_can_be_reopened(start, file):
    file.write_bytes(data := "こんにちは、世界。".encode("cp932"))
    writer = start(file)
    writer.type("x")
    writer.press("Ctrl+S")
    writer.window.files.reopen(writer.window.tabs.current, "cp932")
    assert (file.read_bytes(), writer.page.lines.text()) == (b"x" + data, "xこんにちは、世界。")


@pytest.mark.parametrize("line", ["It’s a café.", "Plain words."])
def test_a_stray_byte_outlasts_an_edit_of_its_line_and_a_restart(start, file, line):
    data = b"a\xffb\n" + f"{line}\n".encode() * 200
    file.write_bytes(data)
    writer = start(file)
    assert writer.page.lines.all[1] == line
    writer.window.files.reopen(writer.window.tabs.current, "utf_8")
    writer.type("ő")
    writer.quit()
    writer = start()
    writer.press("Ctrl+S")
    assert file.read_bytes() == "ő".encode() + data


def test_a_paragraph_that_was_typed_past_the_limit_opens_anywhere(start, file):
    file.write_text("word " * (limits.LONGEST_PARAGRAPH // 5))
    writer = start(file)
    writer.type("so")
    writer.press("Ctrl+S", "Ctrl+W")
    writer.window.files.open(file.rename(file.with_name("moved.txt")))
    assert writer.page.lines.size == limits.LONGEST_PARAGRAPH + 2


@pytest.mark.parametrize(
    ("limit", "lowered", "typed"),
    [
        ("limits.LARGEST_FILE", 5, "well past it"),
        ("limits.MOST_LINES", 2, "a\nb\nc"),
        ("text_format.LONGEST_OPENED_PARAGRAPH", 5, "well past it"),
        ("limits.MOST_LINES", 9, "%PDF-1.4 is how a PDF starts"),
    ],
)
def test_a_text_that_would_be_refused_opens_if_it_was_saved_here(
    start, file, monkeypatch, limit, lowered, typed
):
    monkeypatch.setattr(f"editor.files.{limit}", lowered)
    writer = start(file)
    for part in (typed, " and on"):
        writer.type(part)
        writer.press("Ctrl+S")
    text = writer.page.lines.text()
    writer.press("Ctrl+W")
    writer.quit()
    writer = start(file)
    assert writer.page.lines.text() == text
    (other := file.with_name("other.txt")).write_bytes(file.read_bytes())
    writer.window.files.open(other)
    assert "“other.txt” was not opened" in writer.window.notices.texts()[-1]
