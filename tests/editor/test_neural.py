import threading

import pytest
from PySide6.QtWidgets import QFileDialog, QPushButton

from benchmarks.window.stage import is_idle
from editor.assist.neural.switch import NEURAL_MODEL
from editor.assist.suggestions import pace
from predictor.neural import catalog
from predictor.neural.install import prepare

TEXT = "She was born in Rome and still lives there, so she speaks "


class Scripted:
    """Stands in for the neural predictor, and answers only when it is let."""

    def __init__(self, *answer):
        self.answer, self.asked = list(answer), []
        self.started, self.may_answer = threading.Event(), threading.Event()

    def suggest(self, text, *_, **__):
        self.asked.append(text)
        self.started.set()
        assert self.may_answer.wait(30)
        return self.answer

    def read_ahead(self, *_):
        return iter(())


def neural_menu(writer):
    return next(
        action.menu() for action in writer.window.host.model_menu.actions() if "Neural" in action.text()
    )


def take_words(writer):
    writer.type("I ")
    writer.press("Ctrl+1", "Ctrl+1", "Ctrl+1")


def finish_preparing(writer):
    writer.qtbot.waitUntil(lambda: not writer.window.assistant.neural.job.running, timeout=60_000)
    writer.settle()


@pytest.fixture
def patient(monkeypatch):
    """However busy the machine, the neural model is in time."""
    monkeypatch.setattr(pace, "wait_for_chips", lambda _: 30)


def test_it_is_offered_once_with_its_size(start, monkeypatch, tmp_path):
    monkeypatch.setattr(catalog, "cache", lambda: tmp_path)
    writer = start()
    take_words(writer)
    assert [button.text() for button in writer.window.notices.findChildren(QPushButton)] == [
        "Download (271 MB)"
    ]
    assert writer.page.hasFocus()
    writer.quit()
    again = start()
    take_words(again)
    assert not any("neural" in text for text in again.window.notices.texts())


def test_once_chosen_it_is_on_until_it_is_turned_off(patient, start):
    prepare(catalog.DEFAULT_NEURAL, lambda _: None)  # The first run downloads it into the cache folder.
    writer = start()
    writer.choose("135M", neural_menu(writer))
    writer.quit()
    writer = start()
    assert writer.window.status.model.text() == "English + neural"
    writer.type(TEXT)
    writer.settle()
    writer.qtbot.waitUntil(lambda: "Italian" in writer.window.chips.words(), timeout=30_000)
    writer.choose("Off", neural_menu(writer))
    writer.begin(TEXT + "|")
    assert writer.window.status.model.text() == "English"
    assert "Italian" not in writer.window.chips.words()


def test_a_folder_that_holds_no_model_gets_a_plain_message(writer, monkeypatch, tmp_path):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    writer.choose("Folder", neural_menu(writer))
    finish_preparing(writer)
    assert writer.window.notices.texts()[-1].startswith(f"{tmp_path} is not a folder with a config.json")
    assert writer.settings[NEURAL_MODEL] == ""


def test_a_damaged_model_is_reported_and_kenlm_carries_on(writer, tmp_path):
    (tmp_path / catalog.MANIFEST).write_text("{cut")
    writer.window.assistant.neural.choose(str(tmp_path))
    writer.settle()
    assert "Suggestions go on" in writer.window.notices.texts()[-1]
    writer.type("thank y")
    assert "you" in writer.window.chips.words()


def test_a_late_answer_is_dropped_and_the_chips_change_once(writer):
    suggestions, changes = writer.window.suggestions, []
    writer.begin("thank |")
    suggestions.scheduler.neural = slow = Scripted("yonder")
    suggestions.offered.connect(lambda: changes.append(suggestions.best))
    writer.rush("y")
    assert (writer.page.ghost.text, changes) == ("ou", [])
    writer.qtbot.waitUntil(lambda: bool(changes))
    slow.may_answer.set()
    writer.settle()
    assert changes == ["you"]


def test_only_the_newest_request_is_answered_and_then_nothing_runs(patient, writer, qtbot):
    suggestions, changes = writer.window.suggestions, []
    suggestions.scheduler.neural = slow = Scripted("yonder")
    suggestions.offered.connect(lambda: changes.append(writer.text))
    writer.type("y")
    qtbot.waitUntil(slow.started.is_set)
    for letter in "on":
        writer.type(letter)
        qtbot.wait(5)
    slow.may_answer.set()
    writer.settle()
    assert (slow.asked, changes, suggestions.best) == (["Y", "Yon"], ["Yon|"], "yonder")
    assert not suggestions.scheduler.waiting


@pytest.mark.parametrize(("letters", "taken"), [("tomor", "tomorrow"), ("yon", "yonder")])
def test_a_chip_key_that_beats_the_answer_takes_a_word_for_the_letters_typed(patient, writer, letters, taken):
    writer.begin("See you |")
    writer.window.suggestions.offer([], writer.page.caret())
    writer.window.suggestions.offer(["yonder"], writer.page.caret())
    writer.window.suggestions.scheduler.neural = slow = Scripted("late")
    writer.type(letters)
    writer.press("Ctrl+1")
    slow.may_answer.set()
    assert writer.text == f"See you {taken} |"


def test_the_next_word_key_takes_a_phrase_word_by_word(writer):
    writer.type("Please l")
    writer.window.suggestions.offer(["let me know"], writer.page.caret())
    writer.press("Shift+Tab")
    assert (writer.text, writer.page.ghost.text) == ("Please let |", "me know")
    writer.press("Tab")
    assert writer.text == "Please let me know |"


def test_the_neural_model_has_the_last_word_on_the_marks_and_then_rests(patient, start, qtbot):
    prepare(catalog.DEFAULT_NEURAL, lambda _: None)
    writer = start()
    writer.choose("135M", neural_menu(writer))
    text = "We road our bikes to the see, and the whether was grate. I new it wood be."
    writer.begin(text + "|")
    writer.settle()
    marks = writer.window.suggestions.scheduler.neural.check(text)
    assert writer.page.underlines.spans == [(mark.start, mark.end) for mark in marks] != []
    qtbot.wait(200)
    assert is_idle(writer.window)
