"""The neural model's lasting memory of the writer."""

import sqlite3
from contextlib import closing

import pytest

from predictor import Predictor
from predictor.personal import states

HABIT = ["The parcel for Dunmore was finally quarantined.", "That crate from Leeds was also quarantined."]
# No word before the caret has been followed by the word, so counts alone cannot help.
LIKE_IT = "Good morning to you all. The box from Hull was then "


@pytest.fixture
def writer(prepared):
    return Predictor().with_neural()


@pytest.fixture
def remembered(home):
    def tokens():
        with closing(sqlite3.connect(home / "words.sqlite3")) as connection:
            return " ".join(row for (row,) in connection.execute("SELECT tokens FROM states")).split()

    return tokens


def change_store(home, script):
    with closing(sqlite3.connect(home / "words.sqlite3")) as connection:
        connection.executescript(script)


def lose_memory(home):
    """The counts stay."""
    change_store(home, "DELETE FROM states")


def teach(predictor):
    for text in HABIT:
        predictor.learn(f"Good morning to you all. {text} Please tell the driver.")


def test_a_habit_outlasts_a_restart_and_shows_in_other_words(writer, home):
    teach(writer)
    assert "quarantined" in Predictor().with_neural().suggest(LIKE_IT)
    lose_memory(home)
    assert "quarantined" not in " ".join(writer.suggest(LIKE_IT))


@pytest.mark.parametrize("repeats", [1, 4])
def test_one_document_is_not_quoted(writer, repeats, home):
    openings = ["I ", "I am ", "Hi team, I tested ", "I tested positive for ", "I tested p", "I am fr"]
    writer.learn(
        "I tested positive for HIV last week. I am frightened of telling anyone about it. " * repeats
    )
    writer.learn("We read about HIV at school, and my teacher tested us on it the week after that.")
    with_memory = [" | ".join(writer.suggest(text)) for text in openings]
    lose_memory(home)
    for text, chips in zip(openings, with_memory, strict=True):
        added = [words for words in ("HIV", "tested", "positive for", "of telling") if words in chips]
        assert all(words in " | ".join(writer.suggest(text)) for words in added), chips


def test_secrets_addresses_and_numbers_are_not_read(writer, remembered):
    writer.learn("Netflix pw: Snorkelbadger\nWrite to ottoline@example.com, or ring 555 0142 today.")
    assert "today" in remembered()
    assert {"Snorkelbadger", "ottoline", "555", "0142"}.isdisjoint(remembered())


def test_pausing_forgetting_and_erasing(writer, remembered, home):
    teach(writer)
    writer.my_words.paused = True
    writer.learn("Nobody may know about the marmalade.")
    assert "marmalade" not in remembered()
    writer.my_words.forget("dunmore")
    assert "Leeds" in remembered()
    assert "parcel" not in remembered()  # Its neighbours' states knew of it.
    assert b"dunmore" not in b"".join(path.read_bytes() for path in home.iterdir()).lower()
    writer.my_words.erase()
    assert remembered() == []
    assert "quarantined" not in " ".join(writer.suggest(LIKE_IT))


def test_what_is_erased_while_it_is_being_read_stays_erased(writer, remembered):
    steps = writer.learner.learn_from([HABIT[0]])
    next(steps), next(steps)
    writer.my_words.erase()
    list(steps)
    assert remembered() == []


def test_in_a_hurry_only_the_counts_are_kept(writer, remembered):
    writer.learner.hurry.set()
    writer.learn("We met Zorblax today.")
    assert remembered() == []
    assert writer.suggest("I saw Zor")[0] == "Zorblax"


def test_another_model_s_memory_is_ignored_and_then_dropped(writer, remembered, home):
    teach(writer)
    change_store(home, "UPDATE states SET model = 'another'")
    assert "quarantined" not in " ".join(writer.suggest(LIKE_IT))
    writer.learn("See you soon")
    assert remembered() == ["See", "soon", "you"]


def test_the_oldest_passages_make_room(writer, remembered, monkeypatch):
    monkeypatch.setattr(states, "MOST_STATES", 7)
    for text in ("Red apples fall", "Green pears ripen", "Blue plums rot"):
        writer.learn(text)
    assert sorted(remembered()) == ["Blue", "Green", "pears", "plums", "ripen", "rot"]


def test_a_copy_of_a_file_is_not_a_second_document(writer, remembered):
    letter = "Dear Sam,\nI have not yet told anyone at work about the biopsy.\n"
    sum(writer.learner.learn_from([letter], name="letter"))
    sum(writer.learner.learn_from([letter + "It came back clear, so I can sleep again."], name="copy"))
    assert (remembered().count("biopsy"), remembered().count("sleep")) == (1, 1)


@pytest.mark.parametrize(("written", "word"), [("Zoe\u0308", "Zoë"), ("Grifﬁn", "Griffin")])
def test_a_word_is_forgotten_however_it_was_encoded(writer, remembered, written, word):
    writer.learn(f"We met {written} today.")
    assert "today" in remembered()
    writer.my_words.forget(word)
    assert remembered() == []


def test_a_forgotten_passage_goes_even_if_one_as_long_takes_its_place(writer):
    text = "Good morning to you all. The parcel for us was finally {}. Please tell the driver."
    writer.learn(HABIT[1])
    writer.learner.learn(text.format("zorblaxed"), names=["note"])
    assert "zorblaxed" in writer.suggest(LIKE_IT + "z")
    writer.my_words.forget("zorblaxed")
    writer.learner.learn(text.format("sent"), names=["note"])
    assert "zorblaxed" not in writer.suggest(LIKE_IT + "z")


def test_damaged_passages_are_passed_over_and_can_be_forgotten(writer, home):
    damage = ["states = x'00'", "states = 7", "tokens = tokens || ' more'", "tokens = tokens || x'20ff'"]
    for number, change in enumerate(damage, start=1):
        writer.learn("We met Zorblax today.")
        change_store(home, f"UPDATE states SET {change} WHERE id = {number}")
    teach(writer)
    assert "quarantined" in writer.suggest(LIKE_IT)
    writer.my_words.forget("met")
    assert writer.notice == ""
    assert b" met " not in (home / "words.sqlite3").read_bytes()


def test_a_store_of_version_2_gains_a_memory_and_keeps_its_words(writer, home):
    writer.learn("We met Zorblax today.")
    change_store(home, "DROP TABLE states; PRAGMA user_version = 2")
    upgraded = Predictor().with_neural()
    teach(upgraded)
    assert "quarantined" in upgraded.suggest(LIKE_IT)
    assert (upgraded.suggest("I saw Zor")[0], upgraded.notice) == ("Zorblax", "")
