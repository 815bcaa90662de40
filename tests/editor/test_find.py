import pytest
from PySide6.QtWidgets import QApplication


def test_replace_all_is_one_undo_step(writer):
    writer.begin("|🐢 Cat cat\ncatalog")
    writer.press("Ctrl+H")
    writer.type("cat\n")
    assert writer.page.textCursor().selectedText() == "Cat"
    writer.window.find_bar.replacement.setText(r"\1")
    writer.window.find_bar.replace_all()
    assert writer.page.lines.text() == "🐢 \\1 \\1\n\\1alog"
    writer.press("Esc", "Ctrl+Z")
    assert writer.page.lines.text() == "🐢 Cat cat\ncatalog"


@pytest.mark.parametrize("lines", [3, 3000])
def test_a_replacement_may_hold_a_line_end(writer, lines):
    text = "".join(f"line {number} NAME and NAME end\n" for number in range(lines))
    writer.begin(f"|{text}")
    writer.window.find_bar.query.setText("NAME")
    writer.window.find_bar.replacement.setText("Ann\n")
    writer.window.find_bar.replace_all()
    assert writer.page.lines.text() == text.replace("NAME", "Ann\n")


@pytest.mark.parametrize(
    ("text", "query", "result"),
    [
        ("I can, I can't", "can", "I X, I can't"),
        ("Ada’s 'Ada' Adam", "ada", "X’s 'X' Adam"),
        ("cafe cafe\u0301 कम", "cafe", "X cafe\u0301 कम"),
        ("कम कमी", "कम", "X कमी"),
    ],
)
def test_whole_words(writer, text, query, result):
    writer.begin(f"|{text}")
    bar = writer.window.find_bar
    bar.query.setText(query)
    bar.replacement.setText("X")
    bar.whole_words.setChecked(True)
    bar.replace_all()
    assert writer.page.lines.text() == result


def test_the_edit_menu_pastes_into_the_field_that_has_the_focus(writer):
    writer.begin("|my dear friend")
    writer.press("Ctrl+H")
    writer.type("dear\n")
    writer.window.find_bar.replacement.setFocus()
    QApplication.clipboard().setText("old " * 400)
    writer.choose("Paste", writer.window.edit_menu)
    assert writer.page.lines.text() == "my dear friend"
    writer.window.find_bar.replace_all()
    assert writer.page.lines.text() == f"my {'old ' * 400} friend"
    QApplication.clipboard().clear()


def test_replace_all_is_not_stopped_by_a_long_paragraph_that_does_not_grow(writer):
    long = "word " * 24_000
    writer.begin(f"|cat\n{long}")
    bar = writer.window.find_bar
    bar.open(replacing=True)
    bar.query.setText("cat")
    bar.replacement.setText("tiger")
    bar.replace_all()
    assert writer.page.lines.all == ["tiger", long]
