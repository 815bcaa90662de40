import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor import Predictor
from predictor.spelling.costs import EditCosts
from predictor.spelling.error_model import ErrorModel


@pytest.fixture(scope="module")
def predictor():
    return Predictor(personal=False)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("I study fizi", "physics"),
        ("to my nolij", "knowledge"),
        ("I left becos", "because"),
        ("that is enuf", "enough"),
        ("we had a wonderfil", "wonderful"),
        ("come wiht", "with"),
        ("see you tommor", "tomorrow"),
        ("it is diferen", "different"),
        ("I took the bog", "dog"),
        ("a glass of qater", "water"),
        ("he did not recieve", "receive"),
        ("It was late. Definately", "Definitely"),
        ("they woudn’t", "wouldn't"),
    ],
)
def test_the_meant_word_is_offered(predictor, text, meant):
    assert meant in [chip.replace("’", "'") for chip in predictor.suggest(text)]


@pytest.mark.parametrize(
    ("text", "meant"), [("I would like to rite", "write"), ("you are absolutely rite", "right")]
)
def test_context_decides(predictor, text, meant):
    assert predictor.suggest(text)[0] == predictor.corrections(text)[0] == meant


def test_corrections_take_the_word_as_finished(predictor):
    assert "tomorrow" in predictor.suggest("see you tomo")
    assert predictor.corrections("my frend")[0] == "friend"
    assert "friendship" not in predictor.corrections("my frend")


def test_a_name_in_the_document_is_a_correction_too(predictor):
    assert predictor.suggest("We met Zorblax there. Later I saw Zorbalx")[0] == "Zorblax"


@pytest.mark.parametrize("typed", ["fukc", "fuk", "shti", "bulshit", "ashole"])
def test_a_misspelling_leads_to_no_blocked_word(predictor, typed):
    offered = predictor.suggest(f"what a {typed}", 100) + predictor.corrections(f"what a {typed}", 100)
    assert not {"fuck", "shit", "bullshit", "asshole"} & set(map(str.lower, offered))


@pytest.mark.parametrize("word", ["wiht", "nolij", "becos"])
def test_a_misspelling_in_the_document_is_not_offered(predictor, word):
    assert word not in predictor.suggest(f"my {word} " * 5 + f"my {word[:3]}", 20)


@pytest.mark.parametrize(
    ("text", "unknown"),
    [
        ("We left becos of the report’s tone.", ["becos"]),
        ("my frend in london", ["frend"]),
        ("definately, recieve, seperate, alot, dont", ["definately", "recieve", "seperate", "alot", "dont"]),
        ("🐢 (well-knwon) cafe\u0301 Zorblax", ["knwon", "Zorblax"]),
        ("We sat togehter, all togehter.", ["togehter", "togehter"]),
        ("www.exmple.com notez.txt x7Qp FERC 3rd couldn’t", []),
    ],
)
def test_unknown_words(predictor, text, unknown):
    found = [text[start:end] for start, end in predictor.checker.unknown_words(text)]
    assert found == unknown


def test_a_long_text_has_the_unknown_words_of_its_lines(predictor):
    words = predictor.model.vocabulary.words[::20]
    lines = [f"{word} {word.lower()}, {word[::-1]} alot" for word in words[:1500]]
    found = (predictor.checker.unknown_words(text) for text in ("\n".join(lines), *lines))
    whole, *each = map(len, found)
    assert whole == sum(each) > len(lines)


def test_next_letters(predictor):
    letters = predictor.next_letters("Thank you very mu")
    assert max(letters, key=letters.get) == "c"
    assert sum(letters.values()) == pytest.approx(1)


COSTS = EditCosts(ErrorModel.of("en"), "abcdefghijklmnopqrstuvwxyz")
WORDS = st.text("abcdefhpst", min_size=1, max_size=9)


@given(WORDS, st.lists(WORDS, min_size=1, max_size=5))
def test_costs_are_zero_only_for_the_right_letters_and_ignore_the_other_candidates(typed, keys):
    whole, start = COSTS.costs(typed, keys)
    for key, as_whole, as_start in zip(keys, whole, start, strict=True):
        assert (as_whole < 0.01) == (key == typed)
        assert (as_start < 0.01) == key.startswith(typed)
        assert COSTS.costs(typed, [key])[0][0] == pytest.approx(as_whole, abs=0.01)
