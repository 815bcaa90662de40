"""Chips may end in a mark or run across one, and never say again what has just been said."""

import pytest

from predictor import Predictor
from predictor.ranking.repeats import copies_last_sentence


@pytest.fixture(scope="module")
def english():
    return Predictor(personal=False)


@pytest.mark.parametrize(
    ("text", "chip"),
    [
        ("Please let me know if you have any q", "questions."),
        ("Thanks for your help.\n\nKind reg", "regards,"),
        ("Do you have any quest", "questions?"),
        ("Howev", "However,"),
    ],
)
def test_a_likely_mark_comes_with_its_word(english, text, chip):
    chips = english.suggest(text)
    assert chip in chips
    assert chip[:-1] in chips


def test_french_keeps_its_space_before_a_question_mark():
    assert "va ?" in Predictor("fr", personal=False).suggest("Comment ça v")


def test_an_elided_word_comes_with_the_next():
    assert "c’est" in Predictor("fr", personal=False).suggest("J’ai vu. Je pense que c")


def test_no_mark_is_offered_within_a_sentence_that_is_already_written(english):
    text = "Please let me know if you have any q"
    assert not any("." in chip for chip in english.suggest(text, 20, after=" about the bill."))
    assert "questions." in english.suggest(text, after="\nKind regards")


def test_a_mark_does_not_let_tab_recase_a_right_word(english):
    assert not english.may_replace("Please pay the bill", "Bill,")


def test_a_sentence_is_not_offered_straight_after_itself(english):
    sentence = "Purple kettles whistle loudly. "
    assert "kettles whistle" not in " ".join(english.suggest(sentence * 3 + "Purple k", 20))
    # Someone who has got this far means to repeat it.
    assert "whistle loudly" in " ".join(english.suggest(sentence * 3 + "Purple kettles w", 20))


@pytest.mark.parametrize(
    ("tokens", "phrase", "copies"),
    [
        ("<s> we went home early . <s>", "We went", False),
        ("<s> we went home early . <s>", "We went home", True),
        ("<s> we went home early . <s>", "We went out", False),
        ("<s> hi Sam , <s> <opening>", "Hi Sam", True),
        ("<s> we went home", "we went home", False),
    ],
)
def test_what_counts_as_a_copy(tokens, phrase, copies):
    assert copies_last_sentence(tokens.split(), phrase.split()) == copies


def test_the_word_before_a_comma_is_not_offered_after_it():
    assert "Herren" not in Predictor("de", personal=False).suggest("Sehr geehrte Damen und Herren, ")


@pytest.mark.parametrize(
    ("text", "chip"),
    [("It has broken down for the third time", "time."), ("Why has nobody called me back", "back?")],
)
def test_a_word_that_is_typed_in_full_is_offered_with_its_mark_but_not_alone(english, text, chip):
    chips = english.suggest(text)
    assert chip in chips
    assert chip[:-1] not in chips
    assert chips[0].startswith((chip, f"{chip[:-1]} "))
    assert len(chips) == 5


def test_the_last_words_are_not_offered_again(english):
    assert "Jo Patel" not in english.suggest("Kind regards,\nJo Patel ", 20)


def test_a_greeting_is_not_offered_again_in_the_letter():
    spanish = Predictor("es", personal=False)
    for rest in ("", "\n\nLes e", "\n\nNo he recibido mi pedido. "):
        assert "estimados señores" not in " | ".join(spanish.suggest(f"Estimados señores:{rest}")).lower()


@pytest.mark.parametrize("letters", ["", "g", "G"])
def test_a_german_sign_off_has_its_capital_and_no_comma(letters):
    chips = Predictor("de", personal=False).suggest(f"Danke.\n\nMit freundlichen {letters}")
    assert chips[0] == "Grüßen"
    assert not {"grüßen", "grüßen,", "Grüßen,"} & set(chips)


def test_a_misprint_is_never_offered_but_a_brand_is(english):
    assert "diVerent" not in english.suggest("It is diver", 50)
    assert "iCloud" in english.suggest("It is in iclo")
