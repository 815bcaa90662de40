import json
import os
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from predictor import ForewordError, Predictor
from predictor.personal.exchange import exported
from predictor.personal.importing import import_file


def server():
    command = [sys.executable, "-m", "predictor", "--serve"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def teach(process, text, times):
    process.stdin.write((json.dumps({"learn": text}) + "\n") * times)
    process.stdin.flush()


def test_asking_writes_nothing_and_the_file_is_private(predictor, home):
    predictor.suggest("We met Zorblax and ")
    assert predictor.my_words.entries() == []
    assert not home.exists()
    predictor.learn("We met Zorblax.")
    assert os.name == "nt" or {path.stat().st_mode & 0o777 for path in home.iterdir()} == {0o600}


def test_two_running_copies_lose_nothing(predictor):
    with server() as first, server() as second:
        for process in (first, second):
            teach(process, "the kettle", 30)
        assert [process.communicate()[0] for process in (first, second)] == ["{}\n" * 30] * 2
    assert next(uses for word, uses, _ in predictor.my_words.entries() if word == "kettle") == 60


def test_a_kill_keeps_each_text_whole_or_not_at_all(predictor):
    answered = 0
    for delay in (0.004, 0.02):
        with server() as process:
            teach(process, "kettle teapot", 500)
            answered += process.stdout.readline() == "{}\n"
            time.sleep(delay)
            process.kill()
    kettle, teapot = predictor.my_words.entries()
    assert kettle.uses == teapot.uses >= answered == 2


@pytest.mark.parametrize("spared", [0, 100, 8192])
def test_a_damaged_store_is_set_aside(home, spared):
    Predictor().learn("We met Zorblax.")
    path = home / "words.sqlite3"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")
    whole = path.read_bytes()
    damaged = whole[:spared] + random.Random(1).randbytes(len(whole) - spared)
    path.write_bytes(damaged)
    predictor = Predictor()
    assert predictor.suggest("Thank you very ")[0] == "much"
    assert "damaged" in predictor.notice
    assert [aside.read_bytes() for aside in home.glob("words-damaged-*.sqlite3")] == [damaged]
    predictor.learn("We met Zorquux.")
    assert predictor.suggest("I saw Zor")[0] == "Zorquux"


def test_a_newer_store_is_left_alone(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "words.sqlite3")) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = (home / "words.sqlite3").read_bytes()
    predictor = Predictor()
    assert predictor.suggest("Thank you very ")[0] == "much"
    with pytest.raises(ForewordError, match="newer Foreword"):
        predictor.learn("some words")
    assert (home / "words.sqlite3").read_bytes() == before


def test_an_export_restores_everything_and_importing_twice_adds_nothing(predictor, tmp_path):
    predictor.learn("We met Zorblax at the café, wiht the purple kettle.")
    list(predictor.learner.learn_from(["The grommetizer needs oil."], "Machines"))
    my_words = predictor.my_words
    my_words.block("much")
    my_words.set_snippet("sig", "Yours,\nZorblax")

    def everything():
        return my_words.entries(), my_words.topics(), my_words.snippets(), predictor.suggest("the purple ")

    before = everything()
    (tmp_path / "words.json").write_bytes(exported(my_words))
    my_words.erase()
    for _ in range(2):
        import_file(my_words, tmp_path / "words.json")
        assert everything() == before


@pytest.mark.parametrize(
    "data",
    [
        "florbin\nZoë\n".encode(),
        "florbin\r\n\r\n Zoë ".encode("utf-8-sig"),
        "florbin\rZoë".encode("utf-16"),
        '"florbin";12\n"Zoë";3\n'.encode("cp1252"),
        "florbin, Zoë".encode(),
    ],
)
def test_a_list_of_words_is_imported_however_it_was_saved(predictor, tmp_path, data):
    (tmp_path / "list.txt").write_bytes(data)
    assert import_file(predictor.my_words, tmp_path / "list.txt") == "Added 2 words."
    assert exported(predictor.my_words, as_list=True).decode() == "florbin\nZoë\n"


@pytest.mark.parametrize(
    "data",
    [
        b"",
        random.Random(1).randbytes(999),
        b'{"format": "other"}',
        b'{"format": "foreword-words", "version": 9}',
        b'{"format": "foreword-words", "version": 1, "decisions": {"florbin": "approved"}, "snippets": 3}',
    ],
    ids=range(5),
)
def test_a_bad_import_says_so_and_adds_nothing(predictor, tmp_path, data):
    (tmp_path / "words.json").write_bytes(data)
    with pytest.raises(ForewordError):
        import_file(predictor.my_words, tmp_path / "words.json")
    assert predictor.my_words.entries() == []


@pytest.mark.parametrize("as_list", [False, True])
def test_an_import_undoes_no_block(predictor, tmp_path, as_list):
    predictor.learn("Zorblax is fucking good")
    predictor.my_words.add("Zorblax")
    (path := tmp_path / "words").write_bytes(exported(predictor.my_words, as_list=as_list))
    predictor.my_words.block("Zorblax")
    import_file(predictor.my_words, path)
    offered = " ".join(predictor.suggest("Zorbl") + predictor.suggest("is fuck")).split()
    assert ("Zorblax" in offered, "fucking" in offered) == (False, False)


def test_an_import_keeps_every_snippet_whose_trigger_is_taken(predictor, tmp_path):
    mine = predictor.my_words
    mine.set_snippet("sig", "old")
    mine.set_snippet("sig2", "old two")
    (path := tmp_path / "words.json").write_bytes(exported(mine))
    mine.erase()
    mine.set_snippet("sig", "mine")
    for _ in range(2):
        import_file(mine, path)
        assert mine.snippets() == {"sig": "mine", "sig2": "old", "sig22": "old two"}


def test_an_import_finds_room_for_a_snippet_whose_long_trigger_is_taken(predictor, tmp_path):
    mine, trigger = predictor.my_words, "a" * 40
    mine.set_snippet(trigger, "old")
    (path := tmp_path / "words.json").write_bytes(exported(mine))
    mine.set_snippet(trigger, "new")
    import_file(mine, path)
    assert mine.snippets() == {trigger: "new", "a" * 39 + "2": "old"}


@pytest.mark.parametrize("text", ["Zoë\nChloé", "Noël", "Wort;Anzahl\nMüller;3"])
def test_a_short_windows_list_keeps_its_accents(predictor, tmp_path, text):
    (path := tmp_path / "list.csv").write_bytes(text.encode("cp1252"))
    import_file(predictor.my_words, path)
    expected = {line.partition(";")[0] for line in text.split()} - {"Wort"}
    assert {entry.word for entry in predictor.my_words.entries()} == expected


def test_a_statement_that_sqlite_cannot_run_is_no_damage(home):
    predictor = Predictor()
    predictor.learn("We met Zorblax.")
    with (
        pytest.raises(ForewordError, match="cannot be used"),
        predictor.my_words.store.changing() as connection,
    ):
        connection.execute("DELETE FROM words IN SOME NEWER SYNTAX")
    assert not list(home.glob("words-damaged-*"))
    assert Predictor().suggest("I saw Zor")[0] == "Zorblax"


def test_a_lost_table_is_damage(home):
    Predictor().learn("We met Zorblax.")
    with closing(sqlite3.connect(home / "words.sqlite3")) as connection:
        connection.execute("DROP TABLE snippets")
    predictor = Predictor()
    predictor.suggest("I saw Zor")
    assert "damaged" in predictor.notice
