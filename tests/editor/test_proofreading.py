"""Marks on finished text, and the menu that steps through them."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from editor.assist.spelling.passages import passages
from predictor.proofreading.confusions import example_for


def marked(writer):
    writer.settle()
    return [writer.window.host.target.text_between(*span) for span in writer.page.underlines.spans]


def take_best(writer):
    writer.press("F7")
    writer.qtbot.keyClick(writer.menu(), Qt.Key.Key_Return)
    writer.window.activateWindow()
    writer.qtbot.waitUntil(writer.window.isActiveWindow)


def test_mistakes_are_marked_and_f7_offers_the_right_word_first(writer):
    table = {
        "We went to gether": "We went together",
        "Thank you verymuch": "Thank you very much",
        "I like it alot": "I like it a lot",
        "See you tomorr0w": "See you tomorrow",
        "I got a letter form my aunt.": "I got a letter from my aunt.",
        "We could of gone home.": "We could have gone home.",
        "The the dog ran.": "The dog ran.",
        "🐢 We flew to paris.": "🐢 We flew to Paris.",
        "THank you.": "Thank you.",
    }
    for wrong, right in table.items():
        writer.begin(wrong + "|")
        assert len(marked(writer)) == 1, wrong
        assert writer.text == wrong + "|"
        take_best(writer)
        assert writer.text == right + "|"


def test_f7_corrects_the_word_that_is_being_typed(writer):
    writer.type("We went to gether")
    take_best(writer)
    assert writer.text == "We went together|"


def test_code_is_not_checked_even_when_its_fence_is_out_of_view(writer):
    writer.begin("Run `srcdir` now, becos\n```\n" + "srcdir\n" * 1500 + "```\nIt is frennd|")
    assert marked(writer) == ["frennd"]
    writer.press("Ctrl+Home")
    assert marked(writer) == ["becos"]


def test_a_doubtful_word_differs_from_a_misspelling_in_shape(writer):
    def inked_columns(text):
        writer.begin(text)
        assert marked(writer)
        lined = writer.page.viewport().grab().toImage()
        start, end = writer.page.underlines.spans[0]
        left, right = (writer.page.cursorRect(writer.page.lines.cursor(at)).left() for at in (start, end))
        writer.window.host.target.underline([])
        plain = writer.page.viewport().grab().toImage()
        return [any(lined.pixel(x, y) != plain.pixel(x, y) for y in range(60)) for x in range(left, right)]

    assert all(inked_columns("I stayed becos it rained.|")[1:-1])
    assert not all(inked_columns("I got a letter form my aunt.|")[1:-1])


def test_confused_words_come_with_examples_that_are_spoken(writer):
    said = []
    writer.window.host.say_requested.connect(said.append)
    writer.begin("Their is a dog in the garden.|")
    writer.press("F7")
    texts = [action.text() for action in writer.menu().actions()]
    assert texts[0] == f"&1  There\t{example_for('there', 'en')}"
    assert f"&Leave It as “Their”\t{example_for('their', 'en')}" in texts
    assert said == [f"There. {example_for('there', 'en')}"]
    writer.menu().close()


def test_leave_it_is_remembered_for_that_place_alone(start, tmp_path):
    path = tmp_path / "note.txt"
    path.write_text("I stayed becos it rained.\nI left becos it stopped.")
    writer = start(path)
    writer.press("F7")
    writer.choose("Leave It")
    assert writer.page.underlines.spans == [(33, 38)]
    writer.type("Well. ")
    writer.press("Ctrl+S")
    writer.settle()
    assert writer.page.underlines.spans == [(39, 44)]
    writer.quit()
    writer = start(path)
    writer.settle()
    assert writer.page.underlines.spans == [(39, 44)]


def test_f7_steps_from_mistake_to_mistake_and_round(writer):
    writer.begin("It is becos.\n" + "It was a long day.\n" * 200 + "My frennd came.| I am verry glad.")
    writer.press("F7")
    for word in ("frennd", "becos", "verry"):
        menu = writer.menu()
        assert menu.accessibleName() == f"Corrections for {word}"
        writer.qtbot.keyClick(menu, Qt.Key.Key_F7)
    writer.menu().close()


def test_the_whole_text_is_checked_in_order(writer):
    told = []
    writer.window.host.told.connect(told.append)
    writer.begin("I stayed becos my frennd was verry ill.|")
    writer.press("Shift+F7")
    for key in (Qt.Key.Key_Return, Qt.Key.Key_L, Qt.Key.Key_Return):
        writer.qtbot.keyClick(writer.menu(), key)
    writer.settle()
    assert writer.text == "I stayed because my frennd was very ill.|"
    assert (QApplication.activePopupWidget(), told) == (None, ["The check is finished."])


def test_an_enter_that_comes_before_its_menu_leaves_the_text_and_the_check_alone(writer):
    writer.begin("I stayed becos my frennd was ill.|")
    writer.press("Shift+F7")
    writer.qtbot.keyClick(writer.menu(), Qt.Key.Key_Return)
    writer.rush("\n")
    assert writer.text == "I stayed because my frennd was ill.|"
    writer.qtbot.keyClick(writer.menu(), Qt.Key.Key_Return)
    writer.settle()
    writer.type("\n")
    assert writer.text == "I stayed because my friend was ill.\n|"


def test_the_word_in_question_is_marked_and_its_corrections_are_in_the_page_s_type(writer):
    def in_question():
        return [mark.cursor.selectedText() for mark in writer.page.extraSelections()]

    writer.begin("I stayed becos my frennd was ill.|")
    writer.press("F7")
    assert writer.menu().font().pointSizeF() == writer.page.font().pointSizeF()
    assert in_question() == ["frennd"]
    writer.qtbot.keyClick(writer.menu(), Qt.Key.Key_F7)
    menu = writer.menu()
    assert in_question() == ["becos"]
    writer.qtbot.keyClick(menu, Qt.Key.Key_Escape)
    assert in_question() == []


def test_a_checked_paragraph_is_not_checked_again(writer, monkeypatch):
    checker, checked = writer.loader.predictor.checker, []
    steps = checker.steps
    monkeypatch.setattr(checker, "steps", lambda text, state: checked.append(text) or steps(text, state))
    writer.begin("It is becos.\nWe |")
    writer.settle()
    for letter in "went ":
        writer.type(letter)
        writer.settle()
    assert checked == ["It is becos.", "We ", "We went "]


@pytest.mark.parametrize("sentence", ["It was a 🐢 long day. ", "words with no stop ", "x"])
def test_a_long_paragraph_is_cut_without_loss(writer, sentence):
    text = sentence * (3500 // len(sentence))
    writer.begin(f"First.\n{text}|")
    target = writer.window.host.target
    parts = passages(target, 10, target.size)
    assert "".join(part.text for part in parts) == text
    assert all(target.text_between(part.start, part.end) == part.text for part in parts)
    assert len(parts) > 2


def test_a_range_that_starts_inside_an_emoji_moves_no_mark(writer):
    writer.begin("So 🐢🐢 is my frend.|")
    target = writer.window.host.target
    for start in range(target.size):
        (passage,) = passages(target, start, start + 1)
        assert (passage.start, passage.text) == (0, "So 🐢🐢 is my frend.")
