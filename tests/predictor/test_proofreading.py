import io
import json
import re
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor import Predictor
from predictor.paths import RESOURCES
from predictor.proofreading.confusions import example_for
from predictor.proofreading.marks import MarkKind
from predictor.proofreading.paragraphs import ParagraphState
from predictor.server import LONGEST_CHECK, serve


@pytest.fixture(scope="module")
def shipped():
    return cache(lambda code="en": Predictor(code, personal=False))


def corrected(predictor, text):
    for mark in reversed(predictor.check(text)):
        text = text[: mark.start] + (mark.suggestions or ["?"])[0] + text[mark.end :]
    return text


def offered(predictor, text):
    return {word.lower() for mark in predictor.check(text) for word in mark.suggestions}


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("I dont no what to do becos he sed so.", "I don't know what to do because he said so."),
        ("Thank you verymuch", "Thank you very much"),
        ("alot", "a lot"),
        ("infront", "in front"),
        ("I like it alote.", "I like it a lot."),
        ("to gether", "together"),
        ("We sat to gether.", "We sat together."),
        ("I some times go out side.", "I sometimes go outside."),
        ("Let us try a gane.", "Let us try again."),
        ("Their is", "There is"),
        ("a letter form my", "a letter from my"),
        ("there house", "their house"),
        ("Its to late", "It's too late"),
        ("could of", "could have"),
        ("dose not mater", "does not matter"),
        ("He is taller then me.", "He is taller than me."),
        ("I’m sure your going to loose it.", "I’m sure you’re going to lose it."),
        ("The the", "The"),
        ("I went to to the shop and and left.", "I went to the shop and left."),
        ("We flew to paris on friday.", "We flew to Paris on Friday."),
        ("THank you", "Thank you"),
        ("hello. i am late. becos of you.", "Hello. I am late. Because of you."),
        ("My favourite colour is that of the harbr.", "My favourite colour is that of the harbour."),
        ("See you tomorr0w", "See you tomorrow"),
        (
            "🐢 The well-knwon cafe\u0301 has infor\u00admaton.",
            "🐢 The well-known cafe\u0301 has information.",
        ),
    ],
)
def test_the_first_suggestions_put_it_right(shipped, written, meant):
    assert corrected(shipped(), written) == meant


@pytest.mark.parametrize(
    ("code", "written", "meant"),
    [
        ("fr", "Je suis daccord, jai faim et cest bon.", "Je suis d'accord, j'ai faim et c'est bon."),
        ("fr", "estce", "est-ce"),
        ("de", "Ich sehe das haus und und den Garten.", "Ich sehe das Haus und den Garten."),
        ("de", "Das ist nciht gut.", "Das ist nicht gut."),
        ("es", "Hola. ¿cómo estás? Aveces me canso.", "Hola. ¿Cómo estás? A veces me canso."),
        ("fi", "Minä en tideä.", "Minä en tiedä."),
        ("ru", "Я не заню.", "Я не знаю."),
    ],
)
def test_other_languages(shipped, code, written, meant):
    assert corrected(shipped(code), written) == meant


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "I had had enough. He said that that was very very good."),
        ("en", "Please fill in the form from their office, and take one dose a day."),
        ("en", '"Where is it?" he asked. Bring pens, paper, etc. and two CDs.'),
        ("en", "Run `srcdir teh` now, or see www.exmple.com, me@exmple.org and notez.txt."),
        ("en", "Look:\n```sh\nteh srcdir\n~~~\nteh\n```\nIt is an mp3 for win10."),
        ("en", "Dear Sam,\nthank you for the card.\nshopping list"),
        ("en", "This line was wrapped by a mail program, and so it goes\non in the next one."),
        ("fr", "Nous nous levons tôt, et vous vous couchez tard."),
        ("de", "Die Frau, die die Blumen kauft, hat eine Gartenschaukel."),
        ("fi", "Kasvimaallamme kasvaa porkkanoita."),
        ("ru", "Он еще не пришел, а она ещё ждёт."),
        ("ru", "Мы пользуемся новыми компиляторами."),
    ],
)
def test_right_text_has_no_marks(shipped, code, text):
    assert shipped(code).check(text) == []


def test_kinds_tell_the_sure_from_the_doubtful(shipped):
    marks = shipped().check("My frend Zorblax got a letter form the the bank in london.")
    assert [(mark.kind, mark.kind.is_doubtful) for mark in marks] == [
        (MarkKind.MISSPELLING, False),
        (MarkKind.UNKNOWN, True),
        (MarkKind.WRONG_WORD, True),
        (MarkKind.DOUBLED, True),
        (MarkKind.CAPITAL, False),
    ]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("He put it onthe tabel.", "He put it on the table."),
        ("Be care full he said.", "Be careful he said."),
        ("It is diverent.", "It is different."),
        ("He was all so very tall. They were all so kind.", "He was also very tall. They were all so kind."),
    ],
    ids=["before another mistake", "two joins", "a misprint in the model", "a doubled letter"],
)
def test_the_likeliest_correction_is_not_lost(shipped, written, meant):
    assert corrected(shipped(), written) == meant


def test_no_suggestion_drops_a_word(shipped):
    assert not {"very", "much", "lot", "front"} & offered(shipped(), "Thanks verymuch, I sit infront alot.")
    assert "accord" not in offered(shipped("fr"), "Je suis daccord.")


def test_an_elided_word_is_not_joined_to_the_one_before(shipped):
    assert "ils" not in offered(shipped("fr"), "Le film est bon, même s'il s'essoufle sur la fin.")


def test_a_first_word_s_capital_does_not_make_a_misspelling_a_name(shipped):
    assert (
        corrected(shipped(), "Wen I got home it was dark. Thay went.")
        == "When I got home it was dark. They went."
    )
    assert shipped().check("Wen Jiabao visited Berlin. I met Thea. Thea went home.") == []


def test_no_split_is_offered_only_to_fill_the_list(shipped):
    assert not {"dive-rent", "on them"} & offered(shipped(), "It is diverent. Put it onthe table.")


def test_no_harmful_word_is_a_suggestion(shipped):
    text = "I like my pensil. What the fukc. He tried to commit suicid. He was rapd."
    assert not {"penis", "fuck", "suicide", "raped"} & offered(shipped(), text)


def test_the_writers_words_are_respected():
    predictor = Predictor()
    predictor.learn("We met Zorblax today. Zorblax was kind.")
    assert corrected(predictor, "I saw Zorblax and Zorblx.") == "I saw Zorblax and Zorblax."
    predictor.my_words.add("skool")
    assert predictor.check("I go to skool.") == []
    assert "friend" in offered(predictor, "She is my best frend.")
    predictor.my_words.block("friend")
    assert "friend" not in offered(predictor, "She is my best frend.")


def test_paragraphs_can_be_checked_alone_and_in_turns(shipped):
    lines = ["Their is a dog,", "and it dose not bark.", "```", "teh code", "```", "teh end."]
    checker, state, start, marks = shipped().checker, ParagraphState(), 0, []
    for line in lines:
        for mark in checker.steps(line, state):
            next(checker.steps("Somthing else."))
            marks += [mark._replace(start=start + mark.start, end=start + mark.end)] if mark else []
        state, start = state.after(line), start + len(line) + 2
    assert marks == shipped().check("\r\n".join(lines))
    assert [mark.suggestions[0] for mark in marks] == ["There", "does", "The"]


def test_unknown_words_skips_code(shipped):
    assert shipped().checker.unknown_words("`teh` teh\n```\nteh") == [(6, 9)]
    assert shipped().checker.unknown_words("teh", ParagraphState(fence="```")) == []


PIECES = [
    *re.split(" ", "the the to gether a lot i Teh dose l'ami x0x ﬁsh İ ½ 2nd `"),
    *" \n\r.-'\"(\u00ad\u0301\ud800\0🐢",
]


@given(
    st.lists(st.sampled_from([*PIECES, *" " * 12]), max_size=16).map("".join), st.sampled_from(["en", "fr"])
)
def test_marks_are_in_order_and_each_suggestion_is_a_change(shipped, text, code):
    end = 0
    for mark in shipped(code).check(text):
        assert end <= mark.start < mark.end <= len(text)
        assert text[mark.start : mark.end] not in mark.suggestions
        end = mark.end


def test_the_server_gives_the_same_marks(shipped):
    text, replies = "🐢 I got a letter form my frend.", io.BytesIO()
    requests = [{"check": text}, {"check": 3}, {"check": "a" * (LONGEST_CHECK + 1)}, {"check": ""}]
    serve(shipped(), io.BytesIO("\n".join(map(json.dumps, requests)).encode()), replies)
    first, wrong, long, empty = map(json.loads, replies.getvalue().splitlines())
    assert first == json.loads(json.dumps({"marks": [mark._asdict() for mark in shipped().check(text)]}))
    assert [text[mark["start"] : mark["end"]] for mark in first["marks"]] == ["form", "frend"]
    assert (list(wrong), list(long), empty) == (["error"], ["error"], {"marks": []})


def test_every_confused_word_has_an_example_that_uses_it():
    lines = (RESOURCES / "confusions" / "en.txt").read_text(encoding="utf-8").lower().splitlines()
    words = {line.partition(":")[0] for line in lines if line and not line.startswith("#")}
    assert len(words) >= 200
    assert [
        word for word in words if word not in re.findall(r"[\w']+", example_for(word, "en").lower())
    ] == []
    assert example_for("They’re", "en") == "They're on their way."
    assert example_for("table", "en") is example_for("their", "de") is None
