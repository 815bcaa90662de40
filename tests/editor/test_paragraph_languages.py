import gc
import weakref

import pytest
from PySide6.QtCore import QLocale, QTimer

from editor.assist.access.keyboard.board import Board
from editor.assist.access.options import KEYBOARD, SPEECH
from editor.assist.access.speech.speaker import Speaker
from editor.assist.access.speech.voice import Voice
from editor.assist.languages import SPELLING
from editor.assist.model_cache import ModelCache
from predictor import Predictor
from predictor.model.catalog import installed_models

ENGLISH = "Thank you for the letter that you sent me."
GERMAN = "Ich komme morgen etwas später zur Arbeit."


def language(writer):
    writer.settle()
    writer.settle()  # A model that has just loaded gives the workers more to do.
    return writer.window.host.target.language.code


def my_languages(writer):
    return next(each.menu() for each in writer.window.host.model_menu.actions() if "Languages" in each.text())


def test_chips_follow_the_paragraph_and_never_go_blank(writer):
    writer.begin(f"{ENGLISH}\n|")
    offered = []
    writer.window.suggestions.offered.connect(lambda: offered.append(writer.window.suggestions.best))
    writer.type("Ich habe heute keine Ze")
    assert language(writer) == "de"
    assert "Zeit" in writer.window.chips.words()
    assert writer.window.status.model.text() == "Deutsch"
    writer.type("it.\n")
    assert language(writer) == "de"
    writer.type("I will see you tomor")
    assert "tomorrow" in writer.window.chips.words()
    assert all(offered)
    writer.press("Up")
    assert language(writer) == "de"


def test_each_paragraph_is_checked_in_its_own_language(writer, monkeypatch):
    target, marked = writer.window.host.target, []
    monkeypatch.setattr(target, "underline", lambda spans, doubtful=(): marked.append(spans))
    writer.begin(f"Liebe Anna,\n{GERMAN} Das ist nicht richtik.\nI was late becuase of the bus.|")
    assert language(writer) == "en"
    assert [target.text_between(*span) for span in marked[-1]] == ["richtik", "becuase"]


def test_text_is_learnt_in_the_language_of_its_paragraph(writer):
    writer.type("We have a lovely garden.\nWir haben einen schönen Garten.\nIt is full of roses.")
    writer.window.host.target.kept.emit(0, writer.window.host.target.size, True)
    writer.settle()
    english, german = ({entry.word for entry in Predictor(code).my_words.entries()} for code in ("en", "de"))
    assert {"garden", "roses"} <= english - german
    assert {"Garten", "haben"} <= german - english


def test_a_secret_stays_one_where_the_language_changes(writer):
    writer.type("Here is the new wifi password:\nbluewombat ist nicht für alle Leute.\n")
    writer.window.host.target.kept.emit(0, writer.window.host.target.size, True)
    writer.settle()
    words = {entry.word.lower() for code in ("en", "de") for entry in Predictor(code).my_words.entries()}
    assert "new" in words
    assert "bluewombat" not in words


def test_each_paragraph_is_read_aloud_in_its_language(start, monkeypatch):
    monkeypatch.setenv("FOREWORD_SPEECH_ENGINE", "mock")
    said = []

    def say(voice, text, code, *_):
        said.append((text.strip(), code))
        QTimer.singleShot(0, voice, voice.ended.emit)

    monkeypatch.setattr(Voice, "say", say)
    writer = start()
    writer.settings[SPEECH] = True
    writer.begin(f"|{ENGLISH}\n{GERMAN}")
    writer.settle()
    writer.window.findChild(Speaker).read_aloud()
    writer.qtbot.waitUntil(lambda: len(said) == 2)
    writer.settings[SPEECH] = False
    assert said == [(ENGLISH, "en"), (GERMAN, "de")]


def test_the_on_screen_keyboard_follows(writer):
    def has_key(name):
        board = writer.window.findChild(Board)
        return any(key.key == name for row in board.rows for key in row)

    writer.settings[KEYBOARD] = True
    writer.begin(f"{ENGLISH}\nЗавтра я немного опоздаю на |")
    writer.qtbot.waitUntil(lambda: has_key("ж"))
    writer.press("Ctrl+Home")
    writer.qtbot.waitUntil(lambda: has_key("w"))
    writer.settings[KEYBOARD] = False


def test_an_unticked_language_is_not_followed(writer):
    writer.choose("Deutsch", my_languages(writer))
    writer.begin(f"{GERMAN}|")
    assert language(writer) != "de"
    writer.choose("Deutsch", my_languages(writer))
    assert language(writer) == "de"


def test_the_language_can_be_fixed(writer):
    menu = writer.window.host.model_menu
    writer.begin(f"{GERMAN}|")
    assert language(writer) == "de"
    writer.choose("English", menu)
    writer.type(" Das ist gut. ")
    assert language(writer) == "en"
    writer.choose("Follow Each Paragraph", menu)
    assert language(writer) == "de"
    writer.choose("Follow Each Paragraph", menu)
    assert language(writer) == "en"


def test_no_other_model_is_loaded_for_english(start, monkeypatch):
    loaded = []
    monkeypatch.setattr(
        "editor.assist.model_cache.Predictor", lambda model: loaded.append(model) or Predictor(model)
    )
    writer = start()
    writer.type("Jürgen Müller sed he wud meet us in Los Angeles. ")
    assert language(writer) == "en"
    assert loaded == ["en"]


def test_an_idle_model_is_let_go():
    cache = ModelCache("en")
    german, french = (weakref.ref(cache.get(code).predictor) for code in ("de", "fr"))
    assert not cache.trim(["fr"], most=4, idle_seconds=1000)
    assert cache.trim(["fr"], most=4, idle_seconds=-1)
    gc.collect()
    assert german() is None
    assert french()


@pytest.mark.parametrize("code", installed_models())
def test_a_system_starts_in_its_language(start, monkeypatch, code):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(code))
    assert language(start(model="")) == code


def test_spelling_follows_the_system_and_then_the_setting(start, monkeypatch):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("en_GB"))
    writer = start()
    writer.begin("We sailed into the harb|")
    assert writer.window.suggestions.best == "harbour"
    writer.settings[SPELLING] = "american"
    writer.qtbot.waitUntil(lambda: writer.window.suggestions.best == "harbor")
