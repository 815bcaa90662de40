import gc
import weakref

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from benchmarks.window.random_edits import RandomEditing
from tests.editor.conftest import Writer


def collect():
    for _ in range(2):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()
        gc.collect()


def test_random_editing_gives_the_text_that_plain_strings_do(as_typed, writer, tmp_path):
    RandomEditing(writer.window, tmp_path, seed=7).run(400)
    assert writer.window.tabs.current.blank


def test_a_closed_tab_is_freed(start, tmp_path):
    writer = start(tmp_path / "a.txt")
    writer.type("Some wrods ")
    writer.press("Tab", "Ctrl+S", "Ctrl+F")
    writer.type("o\n")
    writer.settle()
    parts = [weakref.ref(part) for part in (writer.window.tabs.current, writer.page, writer.page.lines)]
    writer.press("Ctrl+W")
    writer.settle()
    collect()
    assert [part() for part in parts] == [None] * 3


def test_a_model_that_is_no_longer_used_is_freed(start):
    writer = start(model="fi")
    writer.type("Hyvää päivää ")
    writer.press("F12")
    writer.settle()
    finnish = weakref.ref(writer.loader.predictor)
    for model in ("de", "fr", "ru", "en"):
        writer.window.models.choose(model)
        writer.settle()
    collect()
    assert finnish() is None


def test_a_closed_window_is_freed(qtbot):
    writer = Writer(qtbot, model="en")
    writer.type("Some words ")
    writer.press("Ctrl+,", "Ctrl+Shift+M")
    writer.settle()
    parts = [weakref.ref(part) for part in (writer.window, writer.page, writer.loader.predictor)]
    writer.delete()
    del writer
    collect()
    assert [part() for part in parts] == [None] * 3
