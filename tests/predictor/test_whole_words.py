"""Hyphenated words, elisions, and corrections that split or join words."""

import pytest

from predictor import Predictor
from predictor.editing.accepting import accept
from predictor.editing.edits import Caret


def take_best(predictor, text, *, finished=False):
    best = (predictor.corrections if finished else predictor.suggest)(text)[0]
    return accept(Caret(text), best, predictor.language).apply(Caret(text)).before.rstrip()


@pytest.mark.parametrize(
    ("model", "typed", "result"),
    [
        ("en", "She wore a tshirt", "She wore a T-shirt"),
        ("en", "my mother-in-", "my mother-in-law"),
        ("en", "a well-kn", "a well-known"),
        ("en", "See you tomorr0w", "See you tomorrow"),
        ("en", "more infor\u00admat", "more information"),
        ("fr", "Il pleuvra peut", "Il pleuvra peut-être"),
        ("fr", "Il pleuvra peut-", "Il pleuvra peut-être"),
        ("fr", "Pourquoi estce", "Pourquoi est-ce"),
    ],
)
def test_the_best_chip_makes_a_whole_word(model, typed, result):
    assert take_best(Predictor(model), typed).startswith(result)


@pytest.mark.parametrize("finished", [False, True])
@pytest.mark.parametrize(
    ("model", "typed", "result"),
    [
        ("en", "Thank you verymuch", "Thank you very much"),
        ("en", "I like it alot", "I like it a lot"),
        ("en", "She stood infront", "She stood in front"),
        ("en", "Thankyou", "Thank you"),
        ("fr", "Je suis daccord", "Je suis d'accord"),
        ("fr", "Hier jai", "Hier j'ai"),
        ("fr", "Cest", "C'est"),
    ],
)
def test_a_correction_splits_words(model, typed, result, finished):
    assert take_best(Predictor(model), typed, finished=finished) == result


def test_a_chip_that_joins_two_words_replaces_both():
    caret = Caret("We went to gether")
    assert accept(caret, "together", Predictor().language).apply(caret).before == "We went together "


def test_a_split_offers_no_blocked_or_sensitive_word():
    chips = Predictor().suggest("go and killthem", 20) + Predictor().suggest("what a pieceofshit ohshit", 20)
    assert not [chip for chip in chips if "kill" in chip or "shit" in chip]


@pytest.mark.parametrize(
    "teach", [lambda p: p.my_words.add("Anne-Zorb"), lambda p: p.learn("I met Anne-Zorb.")]
)
def test_a_hyphenated_name_is_kept_and_offered_whole(teach):
    predictor = Predictor()
    teach(predictor)
    assert "Anne-Zorb" in [entry.word for entry in predictor.my_words.entries()]
    assert "Anne-Zorb" in predictor.suggest("Ask Anne")
    assert take_best(predictor, "Ask Anne-Z") == "Ask Anne-Zorb"


def test_a_model_has_hyphenated_words_whole(build_model):
    predictor = Predictor(build_model("We saw a merry-go-round and a see-saw.\nThe merry-go-round was red."))
    assert predictor.suggest("The mer")[0] == "merry-go-round"


def test_a_chip_replaces_the_whole_hyphenated_word_that_the_caret_is_in():
    caret = Caret("a we", "ll-knwon fact")
    assert accept(caret, "well-known", Predictor().language).apply(caret).after == "fact"
