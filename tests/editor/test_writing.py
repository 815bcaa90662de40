import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from editor.assist.suggestions.keys import DIGIT_ROW
from editor.assist.suggestions.options import CHIP_COUNT, CHIP_KEYS, CHIP_PLACE, SCHOOL
from predictor.paths import RESOURCES

Modifier = Qt.KeyboardModifier


@pytest.mark.parametrize(
    ("before", "typed", "chip", "then", "after"),
    [
        ("🐢🐢 |", "garde", "garden", "", "🐢🐢 garden |"),
        ("open the win|dw", "", "window", "", "open the window |"),
        ("a |door", "woo", "wooden", "", "a wooden |door"),
        ("one appl| here", "", "apple", "", "one apple |here"),
        ("|", "I couldn’", "couldn’t", ".", "I couldn’t. |"),
        ("hot |", "sou", "soup", " a", "hot soup a|"),
        ("hot |", "sou", "soup", "\n", "hot soup\n|"),
    ],
)
def test_clicking_a_chip(writer, before, typed, chip, then, after):
    writer.begin(before)
    writer.type(typed)
    writer.take(chip)
    writer.type(then)
    assert writer.text == after
    assert writer.page.hasFocus()


def test_a_chip_after_rubbing_out_part_of_a_taken_word_spares_the_next_word(writer):
    writer.begin("the gar| door")
    writer.take("garden")
    writer.press("Backspace", "Backspace")
    writer.take("garden")
    assert writer.text == "the garden |door"


def test_a_joiner_counts_as_typing(writer):
    writer.begin("a |door")
    writer.type("می\u200c")
    assert writer.page.caret().run == 3


def test_what_is_typed_stays_as_typed(writer):
    text = "Seat B2, well 2.75 in list.txt at https://example.com/a-b?c=1 !"
    writer.type(text)
    assert writer.text == text + "|"


@pytest.mark.parametrize(("typed", "word"), [("An umbr", "An umbrella"), ("Thank ", "Thank you")])
def test_taking_is_one_undo_step_and_undone_savings_do_not_count(writer, typed, word):
    writer.type(typed)
    writer.press("Tab")
    writer.type("x")
    writer.press("Ctrl+Z")
    assert writer.text == f"{word} |"
    writer.press("Ctrl+Z")
    assert (writer.text, writer.page.savings.saved) == (f"{typed}|", 0)
    writer.press("Ctrl+Y")
    assert (writer.text, writer.page.savings.saved) == (f"{word} |", len(word) - len(typed))
    writer.press("Backspace")
    assert writer.text == f"{word}|"


def test_a_word_keeps_its_slot(writer):
    for letter in "the lantern":
        shown = writer.window.chips.words()
        writer.type(letter)
        now = writer.window.chips.words()
        assert letter == " " or all(
            now.index(word) == shown.index(word) for word in now if word and word in shown
        )


def test_tab_types_a_tab_without_ghost_text(writer):
    writer.press("Tab")
    writer.type("gar")
    writer.press("Esc", "Tab")
    assert writer.text == "\tGar\t|"


def test_chip_keys(writer):
    writer.settings[CHIP_KEYS], writer.settings[CHIP_COUNT] = "function", 9
    writer.begin("I |")
    for press in (
        lambda: writer.press("Ctrl+3"),
        lambda: writer.press("F3"),
        lambda: writer.send(Qt.Key.Key_QuoteDbl, Modifier.ControlModifier, scan_code=DIGIT_ROW[2]),
    ):
        expected = writer.text[:-1] + writer.window.chips.words()[2] + " |"
        press()
        assert writer.text == expected


def test_altgr_types(writer):
    writer.send(Qt.Key.Key_2, Modifier.ControlModifier | Modifier.AltModifier, "²", DIGIT_ROW[1])
    assert writer.text == "²|"


def test_nothing_is_taken_during_composition(writer):
    writer.type("h")
    QApplication.sendEvent(writer.page, QInputMethodEvent("^", []))
    writer.press("Ctrl+1")
    commit = QInputMethodEvent()
    commit.setCommitString("ô")
    QApplication.sendEvent(writer.page, commit)
    assert writer.text == "Hô|"


def test_the_keyboard_reaches_the_chips_and_returns(writer):
    writer.type("I ")
    word = writer.window.chips.words()[1]
    writer.press("F6", "Right")
    assert writer.window.focusWidget().accessibleName() == word
    writer.press("Return")
    assert writer.text == f"I {word} |"
    assert writer.page.hasFocus()


@pytest.mark.parametrize("truncated", [False, True])
def test_a_bad_model_falls_back_to_the_shipped_one(start, tmp_path, truncated):
    model = tmp_path / "broken"
    if truncated:
        shutil.copytree(RESOURCES / "models" / "en", model)
        (model / "model.binary").write_bytes(b"cut")
    writer = start(tmp_path / "new.txt", model=str(model))
    assert any(
        "broken" in text and "shipped model, English" in text for text in writer.window.notices.texts()
    )
    writer.type("thank y")
    writer.press("Tab", "Ctrl+S")
    assert (tmp_path / "new.txt").read_text() == "Thank you "


def test_a_phrase_is_taken_word_by_word_in_front_of_a_mark(writer):
    writer.loader.predictor.my_words.set_snippet("bw", "Best wishes from us")
    writer.begin("(|)")
    writer.type("bw")
    writer.press(*["Shift+Tab"] * 4)
    assert writer.text == "(Best wishes from us|)"


def test_typing_on_the_chips_goes_back_to_the_text(writer):
    writer.type("hello ")
    writer.press("F6")
    for letter in "world":
        writer.qtbot.keyClick(writer.window.focusWidget(), letter)
    assert writer.text == "Hello world|"


def test_floating_chips_stay_off_the_line_when_a_message_moves_the_page(writer, qtbot):
    writer.window.notices.dismiss_newest()  # A message would only take the hint's place.
    writer.settings[CHIP_PLACE] = "caret"
    writer.type("hello there my ")
    writer.settle()
    top = writer.window.chips.y()
    writer.window.notices.post("A message")
    qtbot.waitUntil(lambda: writer.window.chips.y() > top)


@pytest.mark.parametrize(
    "text", ["A grape", "Name: Siobhan", "Priya", "See notes.txt", "Привет", "Meet me at 10:", "It costs 2."]
)
def test_tab_replaces_no_right_word_name_script_or_number(writer, text):
    writer.type(text)
    writer.press("Tab")
    assert writer.text.startswith(text)
    assert " " not in writer.text[len(text) :].rstrip(" |")


@pytest.mark.parametrize(
    ("typed", "result"), [("I left becos", "I left because |"), ("Definately", "Definitely |")]
)
def test_tab_corrects_a_misspelling(writer, typed, result):
    writer.type(typed)
    writer.press("Tab")
    assert writer.text == result


def test_the_school_setting_withholds_sensitive_words(writer):
    writer.begin("thoughts of suici|")
    assert "suicide" in writer.window.chips.words()
    writer.settings[SCHOOL] = True
    writer.begin("thoughts of suici|")
    assert "suicide" not in writer.window.chips.words()
