import threading
import time

import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QPushButton

from benchmarks.window.stage import is_idle
from editor.assist.access.options import DWELL, DWELL_TIME
from editor.assist.neural import switch
from editor.assist.neural.recommending import Machine, recommended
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
        self.steps, self.read, self.deadlines = 0, [], []

    def suggest(self, text, count, after, deadline):
        self.deadlines.append(deadline - time.monotonic())
        self.asked.append(text)
        self.started.set()
        assert self.may_answer.wait(30)
        return self.answer

    def read_ahead(self, text, after):
        for _ in range(self.steps):
            self.read.append(text)
            yield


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
        "Download (271 MB)",
        "Compare Models…",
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


class Paintings(QObject):
    """The text, the ghost text and the best chip at each painting of the window."""

    def __init__(self, writer):
        super().__init__(writer.window)
        self.writer, self.seen = writer, []
        writer.window.installEventFilter(self)

    def eventFilter(self, watched, event):
        state = (self.writer.text, self.writer.page.ghost.text, self.writer.window.suggestions.best)
        if event.type() == QEvent.Type.UpdateRequest and [state] != self.seen[-1:]:
            self.seen.append(state)
        return False


def test_the_letter_and_its_ghost_text_are_painted_before_the_chips_are_found(writer):
    writer.type("See you t")
    writer.window.suggestions.offer(["tomb raider"], writer.page.caret())
    QApplication.processEvents()
    paintings = Paintings(writer)
    writer.rush("om")
    writer.settle()
    writer.window.removeEventFilter(paintings)
    first, second = paintings.seen
    assert first == ("See you tom|", "b raider", "tomb raider")
    assert second[1].startswith("orrow")


@pytest.mark.parametrize("key", [Qt.Key.Key_F1, Qt.Key.Key_Tab])
def test_a_key_that_is_queued_behind_a_letter_takes_no_stale_chip(writer, key):
    writer.type("See you ")
    writer.window.suggestions.offer([], writer.page.caret())
    writer.window.suggestions.offer(["later"], writer.page.caret())
    writer.rush("tomor")
    writer.send(key)
    assert writer.text.startswith("See you tomorrow")


def test_ghost_text_goes_on_through_a_phrase_and_tab_takes_what_it_shows(patient, writer):
    writer.type("Please l")
    writer.window.suggestions.offer(["let me know."], writer.page.caret())
    writer.window.suggestions.scheduler.neural = slow = Scripted("late")
    ghosts = []
    for letter in "et m":
        writer.type(letter)
        ghosts.append(writer.page.ghost.text)
    writer.press("Tab")
    slow.may_answer.set()
    assert ghosts == ["t me know.", " me know.", "me know.", "e know."]
    assert writer.text == "Please let me know. |"


def test_a_late_answer_serves_the_next_letter(writer, qtbot):
    suggestions = writer.window.suggestions
    writer.type("She speaks")
    suggestions.scheduler.neural = slow = Scripted("Icelandic", "French")
    writer.type(" ")
    qtbot.waitUntil(lambda: not suggestions.waiting)
    slow.may_answer.set()
    writer.settle()
    assert "Icelandic" not in suggestions.slots
    slow.may_answer.clear()
    writer.type("I")
    qtbot.waitUntil(lambda: not suggestions.waiting)
    slow.may_answer.set()
    assert suggestions.best == "Icelandic"
    assert all(suggestions.slots)
    assert "French" not in suggestions.slots


def test_it_reads_ahead_until_there_is_no_more(writer):
    writer.window.suggestions.scheduler.neural = model = Scripted("you")
    model.steps = 3
    model.may_answer.set()
    writer.type("T")
    writer.settle()
    assert model.read == ["T"] * 3


def test_it_stops_reading_ahead_when_the_writer_goes_on(writer, qtbot):
    writer.window.suggestions.scheduler.neural = model = Scripted("you")
    model.steps = 10**9
    model.may_answer.set()
    writer.type("T")
    qtbot.waitUntil(lambda: bool(model.read))
    model.steps = 1
    writer.type("h")
    writer.settle()
    assert model.read[-2:] == ["T", "Th"]


def test_the_wait_follows_the_pace_which_is_kept_for_the_next_start(start):
    writer = start()
    writers_pace = writer.window.suggestions.scheduler.pace
    assert (writers_pace.is_known, writers_pace.wait) == (False, 0.035)
    # A key a second, a break, and a key that is held down.
    for now in (*range(1, 12), 500, *(500 + tick / 30 for tick in range(60))):
        writers_pace.note_key(now)
    assert writers_pace.seconds_a_key == 1
    writer.quit()
    assert start().window.suggestions.scheduler.pace.wait == pytest.approx(0.41)


def test_someone_who_dwells_gives_the_model_more_time(writer, monkeypatch):
    monkeypatch.setattr(pace, "_LONGEST_WAIT", 30)
    writer.settings[DWELL_TIME], writer.settings[DWELL] = 5000, True
    writer.window.suggestions.scheduler.neural = model = Scripted("yonder")
    model.may_answer.set()
    writer.type("y")
    writer.settle()
    writer.settings[DWELL] = False
    assert 0.1 < model.deadlines[-1] < 2.5


SMALL, MEDIUM, LARGE = catalog.MODELS
LAPTOP = Machine(memory_mb=16_000, bytes_a_second=20e9)


@pytest.mark.parametrize(
    ("machine", "seconds_a_key", "model"),
    [
        (LAPTOP, 0.2, SMALL),
        (LAPTOP, 0.45, MEDIUM),
        (LAPTOP, 1.2, LARGE),
        (LAPTOP._replace(memory_mb=4000), 1.2, MEDIUM),
        (LAPTOP._replace(bytes_a_second=4e9), 1.2, MEDIUM),
        (Machine(1000, 1e9), 5, SMALL),
    ],
)
def test_the_recommended_model_fits_the_machine_and_the_pace(machine, seconds_a_key, model):
    assert recommended(machine, seconds_a_key) == model


def test_the_models_are_compared_in_plain_words(writer, monkeypatch, qtbot):
    monkeypatch.setattr(switch, "this_machine", lambda: LAPTOP._replace(memory_mb=4000))
    writer.settings[pace.PACE] = 1200
    writer.choose("Which One", neural_menu(writer))
    dialog = QApplication.activeModalWidget()
    languages, *texts = [label.text() for label in dialog.findChildren(QLabel)]
    dialog.close()
    assert "only with English" in languages
    assert texts[0].endswith("You take about 1.2 seconds a key.")
    assert texts[1::2] == ["Small model", "Medium model: recommended for you", "Large model"]
    assert texts[-1].endswith("too little memory for other programs.")


def test_a_slow_writer_is_told_once_of_a_larger_model(writer, monkeypatch):
    prepare(catalog.DEFAULT_NEURAL, lambda _: None)
    monkeypatch.setattr(switch, "this_machine", lambda: LAPTOP)
    monkeypatch.setattr(switch, "_TAKEN_BEFORE_LARGER", 3)
    writer.window.suggestions.scheduler.pace.choosing = 1.2
    writer.choose("135M", neural_menu(writer))
    for is_first in (True, False):
        take_words(writer)
        writer.settle()
        assert any("a larger neural model" in text for text in writer.window.notices.texts()) == is_first
        writer.window.notices.dismiss_newest()


@pytest.mark.parametrize(
    ("text", "chip", "key", "ghost"),
    [
        ("Yes,", "please", " ", "please"),
        ("It is nesess", "necessary", "a", " → necessary"),
        ("It is so", "soup", "x", ""),
    ],
)
def test_ghost_text_neither_blinks_nor_lags_while_the_chips_are_awaited(writer, text, chip, key, ghost):
    writer.type(text)
    writer.window.suggestions.offer([chip], writer.page.caret())
    assert writer.page.ghost.text
    writer.rush(key)
    assert writer.page.ghost.text == ghost
