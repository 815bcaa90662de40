import json

import pytest
from PySide6.QtWidgets import QAbstractButton

from editor.assist.access import options
from editor.assist.access.phrases import bank
from editor.assist.access.phrases.dialog import PhraseButton
from editor.assist.access.phrases.editing import CategoryEditor
from editor.assist.access.speech.settings_page import VoiceBox
from editor.assist.access.speech.speaker import Speaker
from editor.assist.access.speech.voice import Voice
from editor.files.limits import FileError

pytestmark = pytest.mark.qt_log_ignore("pipewire", "Text-to-speech plug-in", extend=True)


@pytest.fixture
def said(monkeypatch):
    texts, say = [], Voice.say

    def record(voice, text, *how):
        if voice.speech:  # Until then it only waits, and is asked again.
            texts.append(text)
        say(voice, text, *how)

    monkeypatch.setattr(Voice, "say", record)
    return texts


def click(window, name):
    buttons = [button for button in window.findChildren(QAbstractButton) if button.isVisible()]
    next(each for each in buttons if name in (each.text().replace("&", ""), each.accessibleName())).click()


def phrases(writer):
    writer.press("F9")
    dialog = writer.window.assistant.speech.phrases
    writer.qtbot.waitUntil(dialog.isActiveWindow)
    return dialog


def shown(dialog):
    return [button.accessibleName() for button in dialog.findChildren(PhraseButton) if button.isVisible()]


def test_the_first_speak_turns_speech_on_and_speaks_once(writer, said, qtbot):
    writer.begin("Hello there.|")
    click(writer.window.toolbar, "Speak")
    assert writer.settings[options.SPEECH]
    qtbot.waitUntil(lambda: said == ["Hello there."])
    assert writer.window.notices.texts() == []


@pytest.mark.parametrize("text", ["Hi. I am cold|", "Hi. I am cold |", "Hi.\nI am cold\n|"])
def test_one_key_says_the_last_sentence(writer, said, qtbot, text):
    writer.settings[options.SPEECH] = True
    writer.begin(text)
    writer.press("F8")
    qtbot.waitUntil(lambda: said == ["I am cold"])


def test_a_sentence_and_a_phrase_are_said_by_switch(writer, switches, said, qtbot):
    writer.settings[options.SPEECH] = True
    writer.begin("Not now.|")
    user = switches()
    user.choose("Say")
    qtbot.waitUntil(lambda: said == ["Not now."])
    user.choose("Phrases")
    qtbot.waitUntil(lambda: user.names()[:1] == ["Quick"])
    for name in ("Needs", "I'm thirsty."):
        user.choose(name)
    assert (said[-1], writer.text) == ("I'm thirsty.", "Not now.|")


def test_a_phrase_can_also_be_written(writer, said, qtbot):
    writer.begin("Well.|")
    dialog = phrases(writer)
    click(dialog, "Also write the phrase in my text")
    click(dialog, "Thank you.")
    qtbot.waitUntil(lambda: said == ["Thank you."])
    assert writer.text == "Well. Thank you. |"


def test_edits_survive_a_restart(writer, start, home):
    writer.begin("Feed the cat.|")
    dialog = phrases(writer)
    click(dialog, "New Category…")
    editor = dialog.findChild(CategoryEditor)
    editor.name.setText("Tom & <b>")
    editor.phrases.setPlainText("Tea & <i>cake</i>\n\n  Ça va?  ")
    click(editor, "Save")
    click(dialog, "Add My Last Sentence")
    dialog.close()
    writer.quit()
    again = phrases(start())
    click(again, "Tom  <b>")
    assert shown(again) == ["Tea & <i>cake</i>", "Ça va?", "Feed the cat."]
    assert json.loads((home / "phrases" / "en.json").read_bytes())["version"] == 1


@pytest.mark.parametrize(
    "stored", ["{", "[]", '{"version": 2}', '{"version": 1, "categories": [{"name": "A", "phrases": "B"}]}']
)
def test_an_unreadable_file_is_left_alone_and_the_starting_phrases_stand_in(writer, home, stored):
    (home / "phrases").mkdir(parents=True)
    (home / "phrases" / "en.json").write_text(stored)
    writer.begin("Keep me.|")
    dialog = phrases(writer)
    click(dialog, "Add My Last Sentence")
    assert "cannot be read" in dialog.message.text()
    assert "Yes." in shown(dialog)
    assert (home / "phrases" / "en.json").read_text() == stored


def test_too_many_phrases_are_refused():
    with pytest.raises(FileError, match="500 phrases"):
        bank.save("en", [bank.Category("All", ["Hi."] * 501)])


@pytest.mark.parametrize("code", ["de", "es", "fi", "fr", "ru"])
def test_each_language_starts_with_its_own_phrases(code):
    own, english = ({phrase for each in bank.load(name) for phrase in each.phrases} for name in (code, "en"))
    assert len(own - english) > 60


def test_a_voice_is_chosen_heard_and_kept(writer, said, qtbot):
    writer.settings[options.SPEECH] = True
    box = writer.show_settings("Speech").findChild(VoiceBox)
    voice = writer.window.assistant.access.running[Speaker].voice
    qtbot.waitUntil(lambda: box.count() > 2)
    for index in (box.count() - 1, 1):
        box.setCurrentIndex(index)
        with qtbot.waitSignal(voice.began, timeout=60_000):
            box.activated.emit(index)
        assert box.currentText().startswith(voice.speech.voice().name())
    assert said == [bank.sample_sentence("en")] * 2
    assert writer.settings[options.VOICES] == {"en": box.currentData()}


@pytest.mark.parametrize("answer", ["Erase", "Cancel"])
def test_erase_everything_asks_about_the_phrases(writer, answer):
    mine = [bank.Category("Mine", ["I live at Walrus House."])]
    bank.save("en", mine)
    writer.answer("Erase", answer)
    click(writer.window.assistant.learning.show_my_words(), "Erase Everything…")
    assert bank.load("en") == (mine if answer == "Cancel" else bank.starting_phrases("en"))


def test_the_end_of_a_check_is_heard(writer, said, qtbot):
    writer.settings[options.SPEECH] = writer.settings[options.SPEAK_CHIPS] = True
    click(writer.window.toolbar, "Check")
    qtbot.waitUntil(lambda: said == ["No mistakes were found."])
