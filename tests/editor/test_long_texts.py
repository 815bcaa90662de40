import threading

import pytest
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from editor.assist.access.keyboard.docking import KeyboardDock
from editor.assist.access.options import KEYBOARD
from editor.background import waiting
from editor.files import disk

LONG = "".join(f"Line {number} has a 🐢 in it.\n" for number in range(5000))


@pytest.fixture(autouse=True)
def short_slices(monkeypatch):
    """However quick the machine, the window gets its turn between any two pieces."""
    monkeypatch.setattr(waiting, "_SLICE_SECONDS", 0.0001)
    yield
    QApplication.clipboard().clear()


@pytest.fixture
def slow_disk(monkeypatch):
    """A save gets no further until this is set."""
    may_write, write = threading.Event(), disk.write
    monkeypatch.setattr(disk, "write", lambda *arguments: may_write.wait(30) and write(*arguments))
    yield may_write
    may_write.set()


def replace_all(writer):
    writer.window.find_bar.query.setText("🐢")
    writer.window.find_bar.replacement.setText("tortoise")
    writer.window.find_bar.replace_all()


@pytest.mark.parametrize(
    ("edit", "edited"),
    [
        (lambda writer: writer.press("Ctrl+V"), f"a{LONG}{LONG}"),
        (lambda writer: writer.press("Ctrl+A", "Ctrl+V"), LONG),
        (lambda writer: writer.press("Ctrl+A", "Delete"), ""),
        (lambda writer: writer.press("Ctrl+A", "Ctrl+X"), ""),
        (replace_all, f"a{LONG}".replace("🐢", "tortoise")),
    ],
    ids=["paste", "paste over", "delete", "cut", "replace all"],
)
@pytest.mark.usefixtures("as_typed")
def test_a_long_edit_is_one_undo_step(writer, edit, edited):
    writer.begin(f"|{LONG}")
    writer.type("a")
    QApplication.clipboard().setText(LONG)
    edit(writer)
    texts = [writer.page.lines.text()]
    for command in ("undo", "undo", "redo", "redo"):
        getattr(writer.page, command)()
        texts.append(writer.page.lines.text())
    assert texts == [edited, f"a{LONG}", LONG, f"a{LONG}", edited]


@pytest.mark.usefixtures("as_typed")
def test_a_key_during_a_long_paste_goes_after_it(writer, qtbot):
    QApplication.clipboard().setText(LONG)
    key = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_X, Qt.KeyboardModifier.NoModifier, "x")
    was_busy = []
    QTimer.singleShot(
        0, lambda: (was_busy.append(writer.page.busy), QApplication.sendEvent(writer.page, key))
    )
    writer.page.paste()
    qtbot.waitUntil(lambda: writer.page.lines.text() == f"{LONG}x")
    assert was_busy == [True]


def test_a_recovery_copy_is_whole_while_it_is_being_restored(start, home, monkeypatch):
    first = start()
    QApplication.clipboard().setText(LONG)
    first.press("Ctrl+V")
    first.quit()
    monkeypatch.setattr("editor.recovery.writer._DELAY_MS", 0)
    (path,), sizes, timer = home.glob("recovery/*.jsonl"), [], QTimer()
    timer.timeout.connect(lambda: sizes.append(path.stat().st_size))
    timer.start()
    assert start().page.lines.text() == LONG
    timer.stop()
    assert min(sizes) > len(LONG)


@pytest.mark.usefixtures("as_typed")
def test_typing_goes_on_during_a_save_and_stays_unsaved(start, tmp_path, slow_disk):
    writer = start(path := tmp_path / "a.txt")
    writer.type("one")
    writer.window.files.saver.save(writer.window.tabs.current)
    writer.type(" two")
    slow_disk.set()
    writer.settle()
    assert (path.read_text(), writer.window.isWindowModified()) == ("one", True)
    writer.press("Ctrl+Z", "Ctrl+Z")  # The empty text is no longer the saved one.
    assert (writer.text, writer.window.isWindowModified()) == ("|", True)


@pytest.mark.usefixtures("as_typed")
def test_closing_waits_for_every_save(start, tmp_path, slow_disk, home):
    writer = start(path := tmp_path / "a.txt")
    for word in ("one", " two"):
        writer.type(word)
        writer.window.files.saver.save(writer.window.tabs.current)
    QTimer.singleShot(30, slow_disk.set)
    assert writer.window.close()
    assert (path.read_text(), list(home.glob("recovery/*"))) == ("one two", [])


@pytest.mark.usefixtures("as_typed")
def test_a_failed_save_keeps_the_window_open(start, tmp_path):
    writer = start(path := tmp_path / "a.txt")
    writer.type("one")
    path.mkdir()
    writer.answer("Save", "Cancel")
    assert not writer.window.close()
    assert ("still here" in writer.questions[1], writer.text) == (True, "one|")


def test_a_change_by_another_program_is_noticed_on_return(start, tmp_path):
    (path := tmp_path / "a.txt").write_text("old")
    writer = start(path)
    path.write_text("newer")
    writer.press("Ctrl+N", "Ctrl+PgUp")
    writer.settle()
    assert writer.window.notices.texts()[-1] == "Another program has changed “a.txt”."


def test_a_file_that_changed_between_runs_has_its_encoding_detected_again(start, tmp_path):
    (path := tmp_path / "a.txt").write_bytes("A café by the river".encode("cp1252"))
    start(path).quit()
    path.write_bytes("A café by the river".encode())
    assert start().text == "|A café by the river"


def test_redo_does_nothing_once_a_later_edit_has_taken_its_place(writer):
    writer.begin("some words|")
    QApplication.clipboard().setText("pasted")
    writer.press("Backspace", "Ctrl+V", "Ctrl+Z", "Backspace", "Ctrl+Y")
    assert writer.text == "some wor|"


STORY = "We fed the Zorblax again.\n" * 600


def test_chips_follow_a_jump_into_a_long_text_and_keys_do_not_wait_for_them(writer, qtbot):
    writer.begin(f"{STORY}We fed the |\n{STORY}")
    assert writer.window.suggestions.scheduler.waiting
    writer.type("Z")
    assert "We fed the Z|" in writer.text
    qtbot.waitUntil(lambda: not writer.window.suggestions.scheduler.waiting)
    assert writer.window.suggestions.best.startswith("Zorblax")


def test_tab_straight_after_a_jump_takes_the_word_for_the_new_place(writer):
    writer.begin(f"{STORY}We fed the Z|")
    writer.send(Qt.Key.Key_Tab, text="\t")
    assert writer.page.lines.all[-1].startswith("We fed the Zorblax")


def test_the_on_screen_keyboard_does_not_delay_chips_inside_a_long_text(writer, qtbot):
    writer.settings[KEYBOARD] = True
    writer.begin(f"We fed the Zo|\n{STORY}")
    board = writer.window.assistant.access.running[KeyboardDock].board
    qtbot.waitUntil(lambda: "r" in [key.key for row in board.rows for key in row if key.likely])
    writer.settle()
    writer.type("r")
    assert not writer.window.suggestions.scheduler.waiting
