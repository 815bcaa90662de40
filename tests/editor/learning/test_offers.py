"""What is offered after learning, and the writer's ways to change it from the text and the chips."""

import re

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication


def right_click_at(writer, position):
    point = writer.page.cursorRect(writer.page.lines.cursor(position)).center() + QPoint(1, 0)
    writer.right_click(writer.page.viewport(), point)


def underlined(writer):
    return [writer.page.lines.between(*span) for span in writer.page.underlines.spans]


def right_click_chip(writer, word):
    writer.right_click(writer.window.chips.chips[writer.window.chips.words().index(word)])


def test_a_capital_that_starts_a_sentence_is_not_learnt(writer, learnt):
    writer.type("Maybe later. " * 3 + "Purple kettle ")
    chips = learnt.chips(writer, "and may")
    assert "maybe" in chips
    assert "Maybe" not in chips
    assert learnt.chips(writer, "a purple k")[0] == "kettle"


def test_a_new_name_is_offered_from_its_first_use_until_it_is_forgotten(start, learnt):
    writer = start()
    writer.type("I met Zorblatt and Zorb")
    assert "Zorblatt" in writer.window.chips.words()
    assert "Zorblatt" in learnt.chips(writer, "Zorb")
    right_click_chip(writer, "Zorblatt")
    writer.choose("Forget")
    assert "Zorblatt" not in writer.window.chips.words()
    writer.quit()
    assert b"zorblatt" not in learnt.on_disk()
    assert "Zorblatt" not in learnt.chips(start(), "Zorb")


@pytest.mark.parametrize("word", ["wiht", "nolij"])
def test_a_misspelling_waits_for_approval(start, learnt, word):
    writer = start()
    writer.type(f"{word} " * 5 + word[:3])
    assert word not in writer.window.chips.words()
    assert word not in learnt.chips(writer, "and " + word[:3])
    writer.begin(f"{word} |")
    writer.settle()
    assert underlined(writer) == [word]
    right_click_at(writer, 2)
    writer.choose("to My Words")
    assert underlined(writer) == []
    assert word in learnt.chips(writer, "and " + word[:3])
    right_click_chip(writer, word)
    writer.choose("Forget")
    writer.quit()
    assert word not in learnt.chips(start(), "and " + word[:3])


def test_a_word_added_from_the_text_is_listed_and_can_be_deleted(writer, learnt, click):
    writer.begin("a florbin |")
    writer.press("F7")
    writer.choose("Add “florbin”")
    tab = writer.window.assistant.learning.show_my_words().words
    writer.settle()
    assert [row[0] for row in tab.table.rows] == ["florbin"]
    tab.table.selectRow(0)
    click(tab, "Forget")
    assert tab.table.rows == []
    assert b"florbin" not in learnt.on_disk()


def test_a_chip_s_menu_blocks_its_word_and_not_its_mark(writer, learnt):
    writer.type("In the gard")
    writer.window.suggestions.offer(["garden ?"], writer.page.caret())
    right_click_chip(writer, "garden ?")
    writer.choose("Never Offer “garden”")
    assert not any(re.search(r"\bgarden\b", chip) for chip in learnt.chips(writer, "In the gard"))


def test_a_blocked_word_is_offered_by_no_source(writer, learnt):
    writer.type("the garden, the garden, the gard")
    right_click_chip(writer, "garden")
    writer.choose("Never Offer")
    for text in ("the garden, the gard", "the gardn", "the garden and the "):
        assert "garden" not in " ".join(learnt.chips(writer, text)).split()
    writer.begin("the gardn |")
    writer.press("F7")
    assert not any(action.text().endswith(" garden") for action in writer.menu().actions())
    writer.menu().close()


def test_the_writer_may_allow_a_word_on_the_block_list(writer, learnt, click):
    writer.type("shit shit ")
    assert not any("shit" in learnt.chips(writer, text) for text in ("oh shi", "oh shitt"))
    tab = writer.window.assistant.learning.show_my_words().words
    tab.search.setText("shit")
    click(tab, "Add")
    assert "shit" in learnt.chips(writer, "oh shi")
    for word in ("lesbian", "vagina", "cancer"):
        assert word in learnt.chips(writer, "the " + word[:-1])


def test_only_finished_unknown_words_are_underlined(writer):
    writer.type("🐢 We use www.exampel.org becos it is frennd")
    writer.settle()
    assert underlined(writer) == ["becos"]
    writer.type(" ")
    writer.settle()
    assert underlined(writer) == ["becos", "frennd"]
    writer.choose("Underline", writer.window.host.learning_menu)
    assert underlined(writer) == []


def test_underlines_follow_the_view(writer):
    writer.begin("|becos\n" + "a line\n" * 500 + "frennd")
    writer.settle()
    assert underlined(writer) == ["becos"]
    writer.press("Ctrl+End")
    writer.settle()
    assert underlined(writer) == ["frennd"]


def test_the_key_corrects_the_last_unknown_word_and_leaves_the_caret(writer, learnt):
    writer.type("I stayed becos my frennd came ")
    writer.press("F7")
    writer.choose("Skip")
    assert writer.menu().activeAction().text() == "&1  because"
    writer.qtbot.keyClick(writer.menu(), "\r")
    assert writer.text == "I stayed because my frennd came |"
    writer.press("Ctrl+Z")
    assert writer.page.lines.text() == "I stayed becos my frennd came "
    writer.press("Ctrl+Y")
    right_click_at(writer, 22)
    writer.choose("1  friend")
    assert set(learnt.kept(writer)) == {"I", "stayed", "because", "my", "friend", "came"}


def test_a_right_click_on_a_known_word_gives_the_edit_commands(writer):
    writer.begin("plain words|")
    right_click_at(writer, 2)
    writer.choose("Select All")
    assert writer.page.textCursor().selectedText() == "plain words"


def test_an_underline_is_painted_under_its_word_and_moves_with_it(writer):
    def dotted_span():
        image = writer.page.viewport().grab().toImage()
        colours = ((x, image.pixelColor(x, y)) for x in range(image.width()) for y in range(60))
        dots = [x for x, colour in colours if colour.red() > 180 and max(colour.green(), colour.blue()) < 70]
        return min(dots), max(dots)

    writer.begin("|is becos so")
    writer.settle()
    for typed in ("", "it "):
        writer.type(typed)
        ends = (writer.page.cursorRect(writer.page.lines.cursor(at + len(typed))).left() for at in (3, 8))
        assert dotted_span() == pytest.approx(tuple(ends), abs=4)


def test_underlines_stay_while_an_input_method_composes(writer):
    writer.begin("It was a long day.\n" * 3 + "The comittee met in |")
    writer.settle()
    QApplication.sendEvent(writer.page, QInputMethodEvent("서울", []))
    writer.settle()
    assert underlined(writer) == ["comittee"]


def test_a_phrase_needs_two_documents_and_not_two_saves(start, learnt, tmp_path):
    for name, is_offered in [("a.txt", False), ("a.txt", False), ("b.txt", True)]:
        writer = start(tmp_path / name)
        writer.type("\nA purple kettle.")
        writer.press("Ctrl+S")
        assert any("kettle" in chip for chip in learnt.chips(writer, "My purple ")) == is_offered
        writer.begin("|")
        writer.quit()
