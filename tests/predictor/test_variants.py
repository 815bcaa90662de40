"""A writer's choice between two right spellings is followed."""

import pytest

from predictor import Predictor
from predictor.errors import ForewordError
from predictor.spelling.variants import chosen_spelling


@pytest.mark.parametrize(
    ("code", "text", "offered", "withheld"),
    [
        ("en", "My favourite colour is blue. We sailed into the harb", "harbour", "harbor"),
        ("en", "My favorite color is blue. We sailed into the harb", "harbor", "harbour"),
        ("en", "My neighbour went to the shopping cent", "centre", "center"),
        ("en", "My neighbor wrote a computer prog", "program", "programme"),
        ("ru", "Он придёт. Я хочу ещ", "ещё", "еще"),
        ("ru", "Он придет. Я хочу ещ", "еще", "ещё"),
    ],
)
def test_the_text_s_spelling_is_followed(code, text, offered, withheld):
    chips = Predictor(code, personal=False).suggest(text)
    assert offered in chips
    assert withheld not in chips


def test_text_after_the_caret_counts_too():
    assert Predictor(personal=False).suggest("Into the harb", 1, after=" of my favourite city") == ["harbour"]


@pytest.mark.parametrize(
    ("name", "spelling"),
    [
        ("British", "british"),
        ("en_AU.UTF-8", "british"),
        ("en-US", "american"),
        ("English_United Kingdom.1252", "british"),
        ("de_DE", ""),
        ("C", ""),
        ("", ""),
    ],
)
def test_a_locale_implies_a_spelling(name, spelling):
    assert chosen_spelling(name) == spelling


def test_an_unknown_spelling_is_refused():
    with pytest.raises(ForewordError, match="british or american"):
        chosen_spelling("brittish")


def test_the_setting_holds_until_the_text_shows_otherwise():
    predictor = Predictor(personal=False, spelling="british")
    assert predictor.suggest("We sailed into the harb", 1) == ["harbour"]
    assert predictor.suggest("My favorite boat sailed into the harb", 1) == ["harbor"]
    predictor.set_spelling("en_US")
    assert predictor.suggest("We sailed into the harb", 1) == ["harbor"]


@pytest.mark.parametrize(("spelling", "right"), [("british", "neighbour"), ("american", "neighbor")])
def test_corrections_keep_to_the_chosen_spelling(spelling, right):
    (mark,) = Predictor(personal=False, spelling=spelling).check("I spoke to my nieghbor.")
    assert mark.suggestions[0] == right
