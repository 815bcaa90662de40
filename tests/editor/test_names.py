"""Unusual file names, and endings that promise another format."""

import os
import sys

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog, QPushButton

from editor.documents.saving import FILTERS
from editor.files.contents import Kind
from editor.window.drops import FileDrops


@pytest.fixture(params=[b"caf\xe9.txt", "é".encode() * 125 + b"a.txt", b"d\xe9j\xe0/a.txt"], ids=range(3))
def odd(request, tmp_path):
    if sys.platform != "linux":
        pytest.skip("needs names that are any bytes")
    path = tmp_path / "texts" / os.fsdecode(request.param)
    path.parent.mkdir(parents=True)
    path.write_bytes(b"old")
    path.chmod(0o600)
    return path


@pytest.fixture
def choose(monkeypatch):
    """Gives the answers to the next Save dialogs."""

    def answer(*paths, kind=FILTERS[Kind.PLAIN]):
        names = map(str, paths)
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (next(names), kind))

    return answer


def test_an_odd_name_stays_the_same_file_through_recovery_session_and_recent_files(start, odd):
    writer = start(odd)
    assert writer.window.tabs.tabText(0) == os.fsencode(odd.name).decode(errors="replace")
    writer.type("x")
    writer.quit()
    writer = start()
    writer.press("Ctrl+S")
    writer.quit()
    writer = start()
    assert writer.page.lines.text() == "xold"
    writer.press("Ctrl+W")
    recent = next(item.menu() for item in writer.window.file_menu.actions() if "Recent" in item.text())
    writer.choose(".txt", recent)
    writer.type("y")
    writer.press("Ctrl+S")
    assert list(odd.parent.parent.rglob("*.txt")) == [odd]
    assert (odd.read_text(), odd.stat().st_mode & 0o777) == ("yxold", 0o600)


def test_a_dropped_file_keeps_its_odd_name(writer, odd, qtbot):
    data = QMimeData()
    data.setUrls([QUrl.fromEncoded(odd.as_uri().encode())])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    writer.window.findChild(FileDrops).eventFilter(writer.window, QDropEvent(QPointF(9, 9), *how))
    qtbot.waitUntil(lambda: writer.window.tabs.current.path == odd)
    assert writer.text == "|old"


@pytest.mark.parametrize("ending", ["docm", "DOC", "odt", "pdf", "rtf", "pages", "xlsx", "png"])
@pytest.mark.usefixtures("as_typed")
def test_plain_text_is_never_saved_under_another_formats_ending(writer, tmp_path, choose, ending):
    (real := tmp_path / f"essay.{ending}").write_bytes(b"the real one")
    choose(real)
    writer.type("new")
    writer.answer("Save as “essay.txt”")
    writer.press("Ctrl+S")
    assert (real.read_text(), (tmp_path / "essay.txt").read_text()) == ("the real one", "new")
    assert (writer.window.tabs.current.name, writer.window.isWindowModified()) == ("essay.txt", False)


@pytest.mark.usefixtures("as_typed")
def test_nor_under_a_name_from_the_command_line_and_the_txt_is_not_replaced(start, tmp_path, choose):
    (tmp_path / "essay.txt").write_text("another")
    writer = start(tmp_path / "essay.odt")
    writer.type("new")
    choose(tmp_path / "second.txt")
    writer.answer("Save As…")
    writer.press("Ctrl+S")
    files = {path.name: path.read_text() for path in tmp_path.glob("*.*")}
    assert files == {"essay.txt": "another", "second.txt": "new"}


def test_the_source_of_an_rtf_file_can_still_be_edited(start, tmp_path):
    (path := tmp_path / "a.rtf").write_text(r"{\rtf1 Hello}")
    writer = start(path)
    writer.press("End", "Left")
    writer.type("o")
    writer.press("Ctrl+S")
    assert path.read_text() == r"{\rtf1 Helloo}"


@pytest.mark.parametrize("name", ["essay.txt", "essay.docx"])
def test_a_pdf_is_not_exported_under_another_ending(writer, tmp_path, qtbot, name):
    (path := tmp_path / name).write_text("mine")
    writer.type("new")
    writer.window.printing.export(writer.window.tabs.current, path)
    qtbot.waitUntil(lambda: any("ends in .pdf" in text for text in writer.window.notices.texts()))
    assert path.read_text() == "mine"


@pytest.mark.parametrize(
    ("typed", "kind", "name", "start_of_it"),
    [
        ("words.docx", "", "words.json", "{"),
        ("words", "", "words.json", "{"),
        ("words.csv", "", "words.csv", "florbin\n"),
        ("words.json", "A list of words (*.txt)", "words.txt", "florbin\n"),
    ],
)
def test_exported_words_get_the_ending_that_fits(writer, tmp_path, choose, typed, kind, name, start_of_it):
    writer.loader.predictor.my_words.add("florbin")
    writer.choose("My Words", writer.window.host.learning_menu)
    dialog = writer.window.assistant.learning.dialog
    choose(tmp_path / typed, kind=kind)
    next(button for button in dialog.findChildren(QPushButton) if button.text() == "E&xport…").click()
    writer.settle()
    assert [path.name for path in tmp_path.glob("words*")] == [name]
    assert (tmp_path / name).read_text().startswith(start_of_it)


def test_a_new_file_is_named_after_its_first_words(writer, monkeypatch):
    offered = []
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *given: (offered.append(given[2]), ""))
    table = {
        "\nDear Sam,\nThank you.": "Dear Sam.txt",
        "# ../Why: I don't like well-done 🐢 toast at all": "Why I don't like well-done.txt",
        "ы" * 300: "ы" * 50 + ".txt",
        "?!": "Untitled.txt",
    }
    for text in table:
        writer.begin(text + "|")
        writer.press("Ctrl+S")
    assert list(map(os.path.basename, offered)) == list(table.values())
