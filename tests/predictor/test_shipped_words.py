"""Dictionaries, and not the corpus, say which words the shipped models take as right."""

import shutil
from pathlib import Path

import pytest

from predictor import Predictor

RELEASED_HOME = Path(__file__).parents[1] / "editor" / "data" / "release-0fdb440" / "home"


def underlined(predictor, text):
    return [text[start:end] for start, end in predictor.checker.unknown_words(text)]


def offered(predictor, text):
    return set(" ".join(predictor.suggest(text, 30)).split())


@pytest.mark.parametrize(
    ("code", "wrong"),
    [
        *(("en", word) for word in ("sed", "skool", "ther", "atleast", "aswell", "tomorrows")),
        ("de", "bischen"),
        ("de", "wieviel"),
        ("fr", "suffisament"),
        ("fr", "aussy"),
        ("fi", "mielummin"),
        ("fi", "tottakai"),
        ("ru", "проишествии"),
        ("ru", "щастья"),
    ],
)
def test_a_misspelling_in_the_corpus_is_underlined_and_not_offered(code, wrong):
    predictor = Predictor(code, personal=False)
    assert underlined(predictor, wrong) == [wrong]
    assert wrong not in offered(predictor, wrong[:-1])


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "hydrotherapy dyscalculia dodgeball"),
        ("de", "fernzusehen gelächelt"),
        ("fr", "cœur email"),
        ("fi", "toissapäivänä iskä"),
        ("ru", "банкомат попкорн"),
    ],
)
def test_right_words_are_not_underlined(code, text):
    assert underlined(Predictor(code, personal=False), text) == []


def test_a_right_word_that_the_corpus_lacks_needs_no_approval():
    predictor = Predictor()
    predictor.learn("I go to hydrotherapy.")
    assert {entry.word: entry.state for entry in predictor.my_words.entries()}["hydrotherapy"] == "learnt"
    assert predictor.suggest("I go to hydr")[0] == "hydrotherapy"


@pytest.mark.parametrize("learnt_by", ["this release", "release 0fdb440"])
def test_the_writers_misspellings_wait_and_are_not_offered(home, learnt_by):
    if learnt_by == "this release":
        Predictor("en").learn("I sed I like skool.")
    else:
        shutil.copytree(RELEASED_HOME, home)
    predictor = Predictor("en")
    for text in ("I ", "I s", "I se", "I like ", "I go to sk", "I like skoo"):
        assert offered(predictor, text).isdisjoint({"sed", "skool"})
    assert underlined(predictor, "I sed I like skool.") == ["sed", "skool"]
    states = {entry.word: entry.state for entry in predictor.my_words.entries()}
    assert states["sed"] == states["skool"] == "waiting"
