"""Capitals, spaces and full stops that cost no key, and the keys that take chips."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from editor.assist.suggestions import options

KEYS = {"<Tab>": "Tab", "<Back>": "Backspace", "<Undo>": "Ctrl+Z", "<Redo>": "Ctrl+Y", "<Home>": "Home"}
KEYS |= {"<End>": "End", "<Esc>": "Escape"}


def play(writer, keys):
    """`<word>` takes that suggestion."""
    for piece in re.findall(r"<\w+[.,?!]?>|.", keys, re.DOTALL):
        if piece in KEYS:
            writer.press(KEYS[piece])
        elif len(piece) > 1:
            writer.window.suggestions.take(piece[1:-1])
        else:
            writer.send(Qt.Key.Key_Return if piece == "\n" else ord(piece.upper()[0]), text=piece)
    return writer.text


def check(writer, table):
    """One window serves a whole table."""
    results = {}
    for keys in table:
        writer.press("Ctrl+N")
        writer.window.suggestions.refresh()
        results[keys] = play(writer, keys)
    assert results == table


def test_a_mark_keeps_a_chip_s_space(writer):
    table = {
        "See you tom<Tab>.w": "See you tomorrow. W|",
        "See you tom<Tab>,bu<but>": "See you tomorrow, but |",
        "See you tom<Tab>. w": "See you tomorrow. W|",
        "Is it <soup>?!w": "Is it soup?! W|",
        "It is <soup>...w": "It is soup... w|",
        "It is <soup>.\n": "It is soup.\n|",
        'Say "<soup>."t': 'Say "soup." T|',
        "It (<soup>),a": "It (soup), a|",
        "It is <soup>.-": "It is soup. -|",
        "**very importa<Tab>**": "**Very important**|",
        "It is <very>**bold": "It is very **bold|",
        "Run `<make>` and `<make>`": "Run `make` and `make`|",
        "It is _<very>_": "It is _very_|",
        "To <john>@": "To john@|",
        "It is <soup>—": "It is soup—|",
        "my <parents>' house": "My parents' house|",
        "He <says>'hi": "He says 'hi|",
    }
    check(writer, table)


def test_a_chip_s_mark_is_not_doubled_and_the_next_word_gets_its_capital(writer):
    table = {
        "Thank <you.>w": "Thank you. W|",
        "Thank <you.>. w": "Thank you. W|",
        "Thank <you.>?w": "Thank you? W|",
        "Thank <you.>,w": "Thank you, w|",
        "Thank <you.>...w": "Thank you... w|",
        "Thank <you!>!!w": "Thank you!! W|",
        "Thank <you.>\nw": "Thank you.\nW|",
        "Thank <you.>.\n": "Thank you.\n|",
        "Thank <you.>w<Back><Back>.": "Thank you. .|",
        "Thank y<you.><Undo>": "Thank y|",
        "See <list.>.txt ": "See list.txt |",
    }
    check(writer, table)


def test_a_mark_that_is_typed_anyway_does_not_count_as_saved(writer):
    saved = []
    for keys in ("Thank <you.>", "Thank <you.>.", "Thank <you>."):
        writer.press("Ctrl+N")
        assert play(writer, keys) == "Thank you. |"
        saved.append(writer.page.savings.saved)
    assert saved == [4, 3, 3]


def test_a_chip_s_mark_is_not_doubled_without_smart_spacing(writer):
    writer.settings[options.SMART_SPACING] = False
    check(writer, {"Thank <you.>. w": "Thank you. W|", "Thank <you.>?": "Thank you?|"})


def test_capitals_and_full_stops_need_no_keys(writer):
    table = {
        "hello. i am late. see you on monday in london ": "Hello. I am late. See you on Monday in London |",
        "so i'm in paris, and i’ll go to france.": "So I'm in Paris, and I’ll go to France.|",
        "it is london's best\nyes": "It is London's best\nYes|",
        'he said "monday" (in june) ': 'He said "Monday" (in June) |',
        '"well," i said': '"Well," I said|',
        "we may march to the bill ": "We may march to the bill |",
        "we went home  then": "We went home. Then|",
        "we went <home>  then": "We went home. Then|",
        "we went <home> then": "We went home then|",
        "it is done.  then": "It is done.  Then|",
        "it is done  \n": "It is done.\n|",
        "  it": "  It|",
        "that was great! 😀 tomor<Tab>": "That was great! 😀 Tomorrow |",
        '"where is it?" she': '"Where is it?" she|',
        "me too. so do i. it is so. no. we": "Me too. So do I. It is so. No. We|",
    }
    check(writer, table)


def test_the_words_before_can_call_for_a_capital_or_warn_against_one(writer):
    table = {
        "dear sir or madam,": "Dear Sir or Madam,|",
        "ask mr o'neill, mrs smith or dr. okafor ": "Ask Mr O'Neill, Mrs Smith or Dr. Okafor |",
        "ask mr and mrs brown what the dr sed ": "Ask Mr and Mrs Brown what the Dr sed |",
        "they were sold as slavs ": "They were sold as slavs |",
        "it is diverent in leeds ": "It is diverent in Leeds |",
    }
    check(writer, table)


def test_addresses_numbers_code_and_abbreviations_stay_as_typed(writer):
    same = [
        "list.txt is 2.75 or 10:30 ",
        "www.example.com/paris ",
        "https://example.com ",
        "sam@example.com ",
        "See london.jpg, paris@example.com, #london and /paris ",
        "e.g. this, i.e. that, a.k.a. the rest etc. and so on ",
        "iPhone ",
        "mp3 ",
        "my_name ",
        "print(i) ",
        "x = 5 ",
        "a) one (i) two ",
        "Run `for i in london. go  on` now ",
        "```\nfor i in london:\n    x  = i\n```\n",
        "It took 5 ms ",
        "| a  | b",
    ]
    table = {text: f"{text}|" for text in same}
    table |= {
        "See <list>.txt ": "See list.txt |",
        "See <example>.com.": "See example.com.|",
        "<john>.smith@example.com": "john.smith@example.com|",
        "See <http>://a": "See http://a|",
        "```\ncode\n```\nnow": "```\ncode\n```\nNow|",
    }
    check(writer, table)


@pytest.mark.parametrize("back", ["<Back>", "<Undo>"])
def test_one_key_takes_each_back_and_it_is_not_done_again_there(writer, back):
    table = {
        "Hi. w<B>": "Hi. w|",
        "Hi. w<B>e go. s": "Hi. we go. S|",
        "Hi. w<B><Back>we": "Hi. we|",
        "Hi. w<B><Back><Back> we": "Hi. we|",
        "Hi. q<B><Back>we": "Hi. We|",
        "Hi. i<B> am": "Hi. i am|",
        "In london <B>": "In london |",
        "In london <B><Back> or london ": "In london or London |",
        "In london <B><Home>Oh. <End><Back> ": "Oh. In london |",
        "Go home  <B>": "Go home  |",
        "Go home  <B><Back> ": "Go home  |",
        "Go <home>.<B>": "Go home.|",
        "Go <home>.<B>x": "Go home.x|",
    }
    check(writer, {keys.replace("<B>", back): text for keys, text in table.items()})


def test_backspace_rubs_out_as_usual_once_the_writer_has_gone_on(writer):
    check(writer, {"we<Back><Back>we": "We|", "in london x<Back><Back>": "In London|"})
    check(writer, {"in london <Undo><Redo>x": "In London x|"})


@pytest.mark.parametrize(
    ("setting", "text"),
    [
        (options.KEPT_SPACE, "Go home,on Monday. Ok|"),
        (options.FULL_STOP, "Go home, on Monday  ok|"),
        (options.SENTENCE_CAPITALS, "go home, on Monday. ok|"),
        (options.WORD_CAPITALS, "Go home, on monday. Ok|"),
    ],
)
def test_each_can_be_turned_off(writer, setting, text):
    writer.settings[setting] = False
    assert play(writer, "go <home>,on monday  ok") == text


def test_capitals_follow_the_model_s_language(start):
    check(start(model="de"), {"das haus ist am 3. mai z.B. alt ": "Das Haus ist am 3. Mai z.B. alt |"})
    check(start(model="fr"), {"il part lundi en france <demain>!o": "Il part lundi en France demain ! O|"})


def test_an_accented_first_letter_gets_its_capital(writer):
    for event in (QInputMethodEvent("´", []), QInputMethodEvent()):
        event.setCommitString("" if event.preeditString() else "é")
        QApplication.sendEvent(writer.page, event)
    assert writer.text == "É|"


def test_the_chips_change_once_for_an_amended_key(writer):
    offers = []
    writer.window.suggestions.offered.connect(lambda: offers.append(writer.text))
    writer.type("w")
    QApplication.processEvents()
    assert offers == ["W|"]


def test_an_automatic_capital_is_not_learnt_as_a_spelling(writer):
    writer.type("zorblatting is fun. Quaxley is in london. ")
    writer.press("Ctrl+A", "Ctrl+C")
    writer.settle()
    words = {entry.word for entry in writer.loader.predictor.my_words.entries()}
    assert words == {"zorblatting", "is", "fun", "Quaxley", "in", "London"}


def test_whole_words_are_taken_in_the_window(start):
    table = {"a tshirt<Tab>": "A T-shirt |", "See you tomorr0w<Tab>": "See you tomorrow |"}
    check(start(), table | {"The infor\u00admat<Tab>": "The information |"})
    check(start(model="fr"), {"Il pleuvra peut<Tab>": "Il pleuvra peut-être |"})


def test_a_snippet_takes_its_shortcut_s_capital(writer):
    writer.loader.predictor.my_words.set_snippet("omw", "on my way")
    writer.loader.predictor.my_words.set_snippet("eml", "sam@example.com")
    table = {"i have left. omw<Tab>": "I have left. On my way |", "i am omw<Tab>": "I am on my way |"}
    check(writer, table | {"eml<Tab>": "sam@example.com |"})


@pytest.mark.parametrize("name", ["note.md", "note.docx"])
def test_formatted_documents_get_them_too(start, tmp_path, name):
    writer = start(tmp_path / name)
    assert play(writer, "hi  i am in london <Back>now.\nso") == "Hi. I am in london now.\nSo|"


def test_f1_to_f5_take_chips_and_leave_f7_its_job(writer):
    writer.settings[options.CHIP_COUNT] = 9
    for key, slot in (("F1", 0), ("F5", 4), ("Ctrl+2", 1), ("Ctrl+7", 6)):
        writer.begin("I saw th|")
        word = writer.window.chips.words()[slot]
        writer.press(key)
        assert writer.text == f"I saw {word} |"
    writer.begin("I saw the|")
    writer.press("F7")
    assert writer.text == "I saw the|"


@pytest.mark.parametrize("scheme", ["row", "keypad"])
def test_digits_can_take_chips_and_still_be_typed(writer, scheme):
    row, keypad = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.KeypadModifier
    chosen, other = (row, keypad) if scheme == "row" else (keypad, row)

    def press(digits, modifiers):
        for digit in digits:
            writer.send(ord(digit), modifiers, digit)

    writer.settings[options.CHIP_KEYS] = scheme
    writer.begin("I saw th|")
    word = writer.window.chips.words()[1]
    press("2", chosen)
    writer.press("Escape")
    press("12:45 ", chosen)
    press("3 ", other)
    press("$2", chosen)
    assert writer.text == f"I saw {word} 12:45 3 $2|"
