"""What the writer keeps also goes into the neural model's memory, and nobody waits for that."""

import gc
import sqlite3
import threading
import weakref
from contextlib import closing

import pytest

from predictor.neural.catalog import DEFAULT_NEURAL
from predictor.neural.install import prepare

TEXT = "The garden gate was left open again."


@pytest.fixture
def writer(writer):
    prepare(DEFAULT_NEURAL, lambda _: None)
    writer.window.assistant.neural.choose(DEFAULT_NEURAL)
    writer.settle()
    return writer


def remembered(home):
    with closing(sqlite3.connect(home / "words.sqlite3")) as connection:
        return connection.execute("SELECT count(*) FROM states").fetchone()[0]


def test_it_is_filled_only_while_the_model_is_on(writer, learnt, home):
    writer.rush(TEXT)
    assert "garden" in learnt.kept(writer)
    assert (count := remembered(home)) > 0
    twin = weakref.ref(writer.loader.twin)
    writer.window.assistant.neural.choose("")
    writer.rush(" The shed door was shut.")
    assert "shed" in learnt.kept(writer)
    gc.collect()
    assert (remembered(home), twin()) == (count, None)


def test_learn_from_files_fills_it(writer, home, tmp_path, qtbot):
    (path := tmp_path / "old.txt").write_text(TEXT)
    learning = writer.window.assistant.learning
    learning.start_learning([str(path)])
    qtbot.waitUntil(lambda: not learning.job.running, timeout=60_000)
    assert remembered(home) > 0


@pytest.mark.parametrize("action", ["quit", "my words"])
def test_it_gives_way_and_the_words_are_still_learnt(writer, learnt, monkeypatch, action, qtbot):
    started, words = threading.Event(), writer.loader.predictor.my_words

    def endless(*_):
        while True:
            started.set()
            yield

    monkeypatch.setattr(writer.loader.twin.learner._states, "learn", endless)
    writer.rush(TEXT)
    writer.press("F12")
    qtbot.waitUntil(started.is_set)
    if action == "quit":
        writer.quit()
    else:
        writer.window.assistant.learning.show_my_words()
        qtbot.waitUntil(lambda: not writer.loader.learning_worker.pending)
    assert "garden" in {entry.word for entry in words.entries()}
