import json
import os
import sys

import pytest
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QPushButton

from benchmarks.window.kills import PROMISE, lane
from editor.documents.saving import FILTERS
from editor.files.contents import Kind

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "letter.txt"
    path.write_bytes(b"old")
    return path


@pytest.mark.parametrize("encoding", ["utf_8", "utf_8_sig", "utf_16"])
def test_saving_changes_only_what_was_edited(start, file, encoding):
    text = "It weighs 5\u00a0kg.\r\nSecond line\nand the last"
    file.write_bytes(text.encode(encoding))
    writer = start(file)
    writer.type("X")
    writer.press("Ctrl+S")
    assert file.read_bytes() == f"X{text}".encode(encoding)


@pytest.mark.parametrize(
    ("typed", "saved"),
    [("note", "note.txt"), ("note.md", "note.md"), ("To Dr. Lee", "To Dr. Lee.txt"), ("letter", "letter")],
)
def test_a_name_gets_an_ending_unless_that_would_replace_a_file(writer, file, monkeypatch, typed, saved):
    monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda *_: (str(file.with_name(typed)), FILTERS[Kind.PLAIN])
    )
    writer.type("new")
    writer.press("Ctrl+S")
    assert (file.with_name(saved).read_text(), file.read_text()) == ("New", "old")


def test_a_character_outside_the_encoding_offers_utf8(start, file):
    file.write_bytes("The café is open.".encode("cp1252"))
    writer = start(file)
    writer.type("ő")
    writer.answer("Save as UTF-8")
    writer.press("Ctrl+S")
    assert file.read_bytes() == "ŐThe café is open.".encode()


@posix
def test_saving_follows_links_and_keeps_permissions(start, file):
    file.chmod(0o640)
    link = file.with_name("link.txt")
    link.symlink_to(file)
    writer = start(link)
    writer.type("x")
    writer.press("Ctrl+S")
    assert (link.is_symlink(), file.read_text(), file.stat().st_mode & 0o777) == (True, "xold", 0o640)


@pytest.mark.parametrize(
    ("meddle", "message"),
    [(lambda file: file.chmod(0o444), "read-only"), (lambda file: file.write_text("new"), "has changed")],
)
def test_a_file_is_not_overwritten_unasked(start, file, meddle, message):
    writer = start(file)
    writer.type("x")
    meddle(file)
    on_disk = file.read_bytes()
    writer.answer("Cancel")
    writer.press("Ctrl+S")
    assert message in writer.questions[0]
    assert (writer.text, file.read_bytes()) == ("x|old", on_disk)


@posix
def test_a_write_that_runs_out_of_room_leaves_the_old_file(start, file):
    import resource

    writer = start(file)
    writer.type("some more text ")
    writer.window.tabs.current.recovery.flush()
    writer.settings.sync()
    writer.answer("Cancel")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (8, limits[1]))
    try:
        writer.press("Ctrl+S")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "still here" in writer.questions[0]
    assert (writer.window.isWindowModified(), file.read_text(), writer.text) == (
        True,
        "old",
        "some more text |old",
    )


def test_unsaved_text_comes_back_until_it_is_discarded(start, file, home):
    first = start(file)
    first.press("Ctrl+N")
    first.type("keep me")
    first.answer("Keep for Later")
    assert first.window.close()
    second = start()
    assert [document.page.lines.text() for document in second.window.tabs.documents] == ["old", "Keep me"]
    assert os.name == "nt" or next(home.glob("recovery/*.jsonl")).stat().st_mode & 0o077 == 0
    second.answer("Discard")
    second.press("Ctrl+W")
    assert not list(home.glob("recovery/*"))


def test_a_second_copy_leaves_the_first_ones_recovery_alone(start, home, qtbot):
    start().type("mine")
    qtbot.waitUntil(lambda: bool(list(home.glob("recovery/*.jsonl"))))
    second = start()
    assert second.text == "|"
    second.quit()
    assert "Mine" in next(home.glob("recovery/*.jsonl")).read_text()


def test_kills_damage_nothing_and_lose_little(tmp_path):
    assert lane(3, 1, tmp_path) <= PROMISE


def test_text_that_looks_binary_opens_on_request(start, tmp_path):
    (tmp_path / "log.txt").write_bytes(b"\x01red\x02 \x03\x04")
    writer = start(tmp_path / "log.txt")
    assert "not plain text" in writer.window.notices.texts()[-1]
    writer.window.notices.findChild(QPushButton).click()
    assert writer.text == "|\x01red\x02 \x03\x04"


def test_save_as_spares_a_file_that_is_open_in_another_tab(start, file, monkeypatch):
    writer = start(file)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(file), FILTERS[Kind.PLAIN]))
    writer.press("Ctrl+N")
    writer.type("new")
    writer.press("Ctrl+S")
    assert (file.read_text(), writer.window.tabs.current.unsaved) == ("old", True)
    assert "open in another tab" in writer.window.notices.texts()[-1]


@pytest.mark.parametrize("key", ["Ctrl+W", "Ctrl+Q"])
def test_closing_asks_if_the_file_has_gone_meanwhile(start, file, key):
    writer = start(file)
    writer.settle()
    file.unlink()
    writer.answer("Cancel")
    writer.press(key)
    assert (writer.text, writer.window.isVisible(), len(writer.questions)) == ("|old", True, 1)


def test_the_notice_goes_when_a_moved_file_is_back(start, file):
    writer, elsewhere = start(file), file.with_name("moved.txt")
    for old, new in ((file, elsewhere), (elsewhere, file)):
        old.rename(new)
        writer.window.files.check_disk(writer.window.tabs.current)
        writer.settle()
        assert any("moved" in text for text in writer.window.notices.texts()) == (new == elsewhere)


@pytest.mark.parametrize("key", ["Ctrl+S", "Ctrl+W", "Ctrl+Q"])
def test_what_an_input_method_is_composing_is_saved_too(start, file, key):
    writer = start(file)
    QApplication.sendEvent(writer.page, QInputMethodEvent("안", []))
    if key != "Ctrl+S":
        writer.answer("Save")
    writer.press(key)
    assert file.read_text(encoding="utf-8") == "안old"


def test_what_an_input_method_is_composing_outlasts_a_stop(start):
    writer = start()
    QApplication.sendEvent(writer.page, QInputMethodEvent("안", []))
    writer.quit()
    assert start().window.page.lines.all == ["안"]


def test_a_chosen_encoding_outlasts_a_reload_and_a_restart(start, file):
    file.write_bytes("5 zł".encode("cp1250"))
    writer = start(file)
    writer.window.files.reopen(writer.window.tabs.current, "cp1250")
    writer.type("x")
    writer.quit()
    writer = start()
    file.write_bytes("6 zł".encode("cp1250"))
    writer.answer("Reopen")
    writer.window.files.reopen(writer.window.tabs.current)
    assert writer.page.lines.text() == "6 zł"


def test_a_file_that_was_never_made_is_not_reopened(start, tmp_path):
    start(tmp_path / "new.txt").quit()
    assert not any("new.txt" in text for text in start().window.notices.texts())


@pytest.mark.parametrize(
    ("encoding", "records", "text"),
    [
        ("utf_8", '[0, 0, ["One"]]\n[0, 1, ["One t]]\n[1, 0, ["later"]]\n', "One"),
        ("utf_8", '[0, 0, ["On\0"]]\n[1, 0, ["later"]]\n', ""),
        ("utf_9", '[0, 0, ["later"]]\n', ""),
    ],
    ids=["middle", "start", "header"],
)
def test_a_damaged_recovery_copy_is_reported_and_kept(start, home, encoding, records, text):
    header = {"version": 1, "path": "", "digest": "", "encoding": encoding, "bom": False, "line_end": "\n"}
    (folder := home / "recovery").mkdir(parents=True)
    (folder / "a.jsonl").write_bytes(f"{json.dumps(header)}\n{records}".encode())
    writer = start()
    assert writer.page.lines.text() == text
    assert any("damaged" in notice for notice in writer.window.notices.texts())
    writer.quit()
    assert any(b"later" in path.read_bytes() for path in folder.iterdir())
