from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.assist.text.spans import splice
from editor.page.typed import PageTypedText
from editor.page.typing_area import TypingArea
from editor.settings.store import Settings
from predictor.editing.accepting import accept


def paste(writer, text):
    QApplication.clipboard().setText(text)
    writer.press("Ctrl+V")


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(0, 6), st.integers(0, 6), st.booleans())))
def test_spans_follow_edits_as_a_flag_on_each_character_would(edits):
    flags, spans = [False] * 200, ()
    for position, removed, added, typed in edits:
        flags[position : position + removed] = [typed] * added
        spans = splice(spans, position, removed, added, ((0, added),) if typed else ())
    assert [at for span in spans for at in range(*span)] == [at for at, flag in enumerate(flags) if flag]
    assert all(first[1] < second[0] for first, second in pairwise(spans))


_STEPS = [
    "a",
    "aa ",
    " ",
    "\r",
    "\b",
    "take",
    "paste",
    "paused",
    "undo",
    "redo",
    "keep",
    "select",
    0,
    3,
    7,
    99,
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(_STEPS), max_size=25))
def test_only_typed_letters_are_learnt_and_all_of_them_are(qapp, steps):
    """Typed words are all `a`, and other text is `x`, so the text itself says what is to be learnt."""
    page, learning, early = TypingArea(Settings()), [True], []
    typed = PageTypedText(page)
    typed.is_learning = lambda: learning[0]

    def take(finished=True):
        return typed.take(0, page.lines.size, page.textCursor().position(), finished=finished)

    page.lines.load(["🐢x x", "x"])
    for step in steps:
        if isinstance(step, int):
            page.move_caret(step)
        elif step == "take":
            if not page.textCursor().hasSelection():
                page.write(accept(page.caret(), "aaa", page.language))
        elif step == "paste":
            page.insertPlainText("x x\nx")
        elif step == "paused":
            learning[0] = False
            QTest.keyClicks(page, "x")
            learning[0] = True
        elif step == "select":
            QTest.keySequence(page, "Ctrl+Shift+Left")
        elif step == "keep":
            early += take(finished=False)
        elif step in ("undo", "redo"):
            getattr(page, step)()
        else:
            QTest.keyClicks(page, step)
    learnt = [word for passage in early + take() for word in passage.text.split()]
    assert not any("x" in word for word in learnt)
    if "keep" not in steps:
        kept = [word for word in page.lines.text().split() if "a" in word and "x" not in word]
        assert [word for word in learnt if "a" in word] == kept
    assert take() == []


def test_replace_all_leaves_the_other_typed_words_to_be_learnt(writer, learnt):
    writer.type("one cat sat\ntwo cat ran ")
    writer.press("Ctrl+H")
    writer.type("cat")
    writer.window.find_bar.replacement.setText("walrus")
    writer.window.find_bar.replace_all()
    assert set(learnt.kept(writer)) == {"one", "sat", "two", "ran"}


def test_typed_and_taken_words_are_learnt_once(start, learnt, tmp_path):
    writer = start(tmp_path / "a.txt")
    writer.type("🐢 we like gard")
    writer.take("garden")
    writer.type(", tea ")
    writer.press("Ctrl+S", "Ctrl+S", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+Y")
    expected = {"we": 1, "like": 1, "garden": 1, "tea": 1}
    assert learnt.kept(writer) == expected
    writer.quit()
    assert learnt.kept(start(tmp_path / "a.txt")) == expected


def test_deleted_and_undone_words_are_not_learnt(writer, learnt):
    writer.type("red kettle")
    writer.settle()
    writer.press(*["Backspace"] * 6)
    writer.type("lantern\nBlue")
    writer.press("Ctrl+Z")
    assert "Blue" not in writer.text
    assert learnt.kept(writer) == {"red": 1, "lantern": 1}


def test_words_that_undo_or_a_move_brings_back_are_learnt(writer, learnt):
    writer.type("red lantern ")
    writer.press(
        "Ctrl+A", "Delete", "Ctrl+Z", "Home", "Ctrl+Shift+Right", "Ctrl+X", "End", "Ctrl+V", "Ctrl+V"
    )
    assert writer.text == "lantern Red Red |"
    assert learnt.kept(writer) == {"red": 1, "lantern": 1}


def test_opened_and_pasted_text_is_not_stored_even_as_context(start, learnt, tmp_path):
    (tmp_path / "a.txt").write_text("opened marmalade walrus")
    writer = start(tmp_path / "a.txt")
    writer.press("End")
    writer.type("es sing ")
    paste(writer, "pasted pelican ")
    writer.type("dance")
    assert learnt.kept(writer) == {"sing": 1, "dance": 1}
    assert not any(word in learnt.on_disk() for word in (b"marmalade", b"walrus", b"pelican"))


def test_an_input_method_teaches_only_what_it_wrote(writer, learnt):
    writer.begin("opened text |")
    for preedit, commit in (("caf", ""), ("café", ""), ("", "café")):
        event = QInputMethodEvent(preedit, [])
        event.setCommitString(commit)
        QApplication.sendEvent(writer.page, event)
    assert learnt.kept(writer) == {"café": 1}


def test_a_save_in_the_middle_of_a_word_learns_no_fragment(start, learnt, tmp_path):
    writer = start(tmp_path / "a.txt")
    writer.type("purple ket")
    writer.press("Ctrl+S")
    assert learnt.words(writer) == {"purple": 1}
    writer.type("tle")
    assert learnt.kept(writer) == {"purple": 1, "kettle": 1}
    assert learnt.chips(writer, "a purple k")[0] == "kettle"


def test_discarded_text_is_not_learnt_but_text_kept_at_quitting_is(start, learnt):
    writer = start()
    writer.type("walrus ")
    writer.answer("Discard")
    writer.press("Ctrl+W")
    writer.type("pelican")
    writer.quit()
    assert learnt.words(start()) == {"pelican": 1}


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        (["Discard", "Discard"], {}),
        (["Discard", "Keep for Later"], {"pelican": 1}),
        (["Discard", "Cancel"], {"walrus": 1, "pelican": 1}),
    ],
)
def test_of_two_unsaved_tabs_only_what_outlives_quitting_is_learnt(start, learnt, answers, words):
    writer = start()
    writer.type("walrus ")
    writer.press("Ctrl+N")
    writer.type("pelican ")
    writer.answer(*answers)
    if writer.window.close():
        writer.workers.close()
    else:
        assert learnt.words(writer) == {}
        writer.quit()
    assert learnt.words(start()) == words


def test_a_forgotten_word_does_not_come_back_from_another_tab(start, learnt):
    writer = start()
    writer.type("walrus ")
    writer.press("Ctrl+N")
    writer.window.assistant.learning.show_my_words()
    writer.settle()
    writer.loader.predictor.my_words.forget("walrus")
    writer.quit()
    assert learnt.words(start()) == {}


@pytest.mark.parametrize("key", ["Ctrl+C", "Ctrl+X"])
def test_text_taken_away_for_a_mail_is_learnt(writer, learnt, key):
    writer.type("dear walrus")
    writer.press("Ctrl+A", key, "Delete")
    assert learnt.words(writer) == {"dear": 1, "walrus": 1}


def test_nothing_typed_while_paused_is_stored_even_after_resuming(start, learnt, qtbot):
    writer = start()
    button = writer.window.assistant.learning.pause_button
    writer.type("before ")
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
    assert button.text() == "Learning is paused"
    assert writer.page.hasFocus()
    writer.type("hidden walrus ")
    assert learnt.kept(writer) == {}
    assert start().window.assistant.learning.pause_button.text() == "Learning is paused"
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
    writer.type("after")
    writer.window.copy_whole_text()
    assert learnt.words(writer) == {"before": 1, "after": 1}
    assert b"walrus" not in learnt.on_disk()


@pytest.mark.parametrize(
    ("pasted", "typed"),
    [
        ("", "use x7Qp!k2z now"),
        ("", "use 4111 1111 1111 1111 now"),
        ("my password is ", "walrus"),
        ("password:\n", "walrus"),
        ("x7!", "walrus"),
    ],
)
def test_secrets_are_never_stored(writer, learnt, pasted, typed):
    paste(writer, pasted)
    writer.type(typed)
    assert set(learnt.kept(writer)) <= {"use", "now"}
    assert not any(part in learnt.on_disk() for part in (b"x7qp", b"k2z", b"4111", b"walrus"))


def test_a_damaged_store_is_set_aside_and_learning_goes_on(start, learnt, home):
    home.mkdir()
    (home / "words.sqlite3").write_bytes(b"not a database" * 100)
    writer = start()
    assert sum("was damaged" in text for text in writer.window.notices.texts()) == 1
    assert next(home.glob("words-damaged-*")).read_bytes().startswith(b"not a database")
    writer.type("afresh")
    assert learnt.kept(writer) == {"afresh": 1}
