"""What a release stored opens whole in every later one.

The code of release 0fdb440 wrote `data/release-0fdb440`, from invented text: a personal folder as a crash
leaves it, and an export of its words. Never change those files. A new format gets a folder of its own.
"""

import shutil
from pathlib import Path

import pytest

from editor.appearance.options import FONT_SIZE, THEME
from editor.assist.access.options import CURRENT_LINE, DWELL_TIME
from editor.assist.suggestions.options import CHIP_COUNT, CHIP_PLACE, GHOST_TEXT
from predictor import Predictor
from predictor.personal.exchange import exported
from predictor.personal.importing import import_file

RELEASED = Path(__file__).parent / "data" / "release-0fdb440"
USES = {
    **dict.fromkeys(["tomorrow", "WebGL"], 0),
    **dict.fromkeys(
        ["at", "come", "harbour", "like", "me", "met", "sed", "skool", "we", "wiht", "Zorblax"], 1
    ),
    **dict.fromkeys(["club", "from", "garden", "I", "warm", "wishes"], 2),
    "the": 3,
}


@pytest.fixture
def released_home(home):
    shutil.copytree(RELEASED / "home", home)


@pytest.fixture(params=["store", "export", "store, exported again"])
def predictor(request, home, tmp_path, monkeypatch):
    """Has the released words, by each way in which a writer can bring them along."""
    export = RELEASED / "export.json"
    if request.param != "export":
        shutil.copytree(RELEASED / "home", home)
    if request.param == "store, exported again":
        export = tmp_path / "again.json"
        export.write_bytes(exported(Predictor("en").my_words))
        monkeypatch.setenv("FOREWORD_HOME", str(tmp_path / "another home"))
    if request.param != "store":
        import_file(Predictor("en").my_words, export)
    opened = Predictor("en")
    yield opened
    assert opened.notice == ""


def offered(predictor, text):
    return " ".join(predictor.suggest(text)).split()


def test_every_word_is_listed_with_its_uses(predictor):
    entries = predictor.my_words.entries()
    assert {entry.word: entry.uses for entry in entries} == USES
    states = {entry.word: entry.state.value for entry in entries}
    assert [states[word] for word in ("Zorblax", "WebGL", "wiht", "tomorrow")] == [
        "learnt",
        "approved",
        "waiting",
        "blocked",
    ]
    assert "Knuffelbär" in [entry.word for entry in Predictor("de").my_words.entries()]


def test_words_and_phrases_are_offered_as_decided(predictor):
    assert "Zorblax" in offered(predictor, "Ask Zorb")
    assert "WebGL" in offered(predictor, "It uses webg")
    assert "garden" in offered(predictor, "Warm wishes from the ")
    assert "tomorrow" not in offered(predictor, "See you tomor")
    assert "wiht" not in offered(predictor, "Come wih")


def test_topics_keep_their_words_and_switches(predictor):
    assert [(topic.name, topic.words, topic.active) for topic in predictor.my_words.topics()] == [
        ("Birds", 11, False),
        ("Machines", 11, True),
    ]
    assert "grommetizer" in offered(predictor, "Oil the gromm")
    assert "snarfblat" not in offered(predictor, "The snarf")
    predictor.my_words.switch_topic("Birds", active=True)
    assert "snarfblat" in offered(predictor, "The snarf")


def test_snippets_are_whole(predictor):
    assert predictor.my_words.snippets() == {
        "addr": "1 Example Street\nExampleton",
        "thx": "Thank you — merci, спасибо 😀",
    }


def test_learning_goes_on(predictor):
    predictor.learn("Then Zorblax left.")
    assert {entry.word: entry.uses for entry in predictor.my_words.entries()}["Zorblax"] == 2


def test_the_editor_starts_with_the_unsaved_text_and_the_settings(released_home, start):
    writer = start()
    assert writer.text == "Dear all,\nthe café is open|"
    assert [notice for notice in writer.window.notices.texts() if "damaged" in notice] == []
    stored = {
        THEME: "dark",
        FONT_SIZE: 20,
        CHIP_COUNT: 7,
        CHIP_PLACE: "top",
        GHOST_TEXT: False,
        DWELL_TIME: 1500,
        CURRENT_LINE: True,
    }
    assert {setting: writer.settings[setting] for setting in stored} == stored
    writer.begin("Ask Zorb|")
    assert "Zorblax" in writer.window.chips.words()


def test_a_built_model_is_in_the_menu_and_predicts(released_home, start):
    writer = start()
    writer.choose("Hunde", writer.window.host.model_menu)
    assert writer.window.status.model.text() == "Hunde"
    writer.begin("Die Kat|")
    assert "Katze" in writer.window.chips.words()
