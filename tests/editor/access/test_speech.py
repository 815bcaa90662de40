import re
import sys

import pytest
from PySide6.QtCore import QLocale, QTimer
from PySide6.QtTest import QTest

from editor.assist.access import options
from editor.assist.access.presets import apply_preset
from editor.assist.access.speech.passages import echo
from editor.assist.access.speech.speaker import Speaker
from predictor.text.language import Language

pytestmark = pytest.mark.qt_log_ignore("pipewire", "Text-to-speech plug-in", extend=True)


@pytest.fixture
def voice(writer, qtbot):
    apply_preset(writer.settings, "hear_it")
    voice = writer.window.assistant.access.running[Speaker].voice
    qtbot.waitUntil(lambda: bool(voice.speech or voice.problem))
    assert voice.speech, voice.problem
    return voice


@pytest.fixture
def said(voice):
    texts, say = [], voice.say
    voice.say = lambda text, *how: (texts.append(text), say(text, *how))
    return texts


def marked(writer):
    return [
        mark.cursor.selectedText() for mark in writer.page.extraSelections() if mark.format.fontUnderline()
    ]


def marks_while_reading(writer, qtbot):
    words, reader = [], writer.window.assistant.access.running[Speaker].reader
    writer.press("Ctrl+R")

    def finished():
        words.extend(word for word in marked(writer) if [word] != words[-1:])
        return reader.target is None

    qtbot.waitUntil(finished, timeout=10_000)
    return words


def test_a_sentence_is_written_by_ear_and_saved(writer, said, folder):
    writer.settings[options.HEAR_FIRST] = True
    writer.window.files.open(folder / "note.txt", create=True)
    writer.type("Thank ")
    key = f"Ctrl+{writer.window.chips.words().index('you') + 1}"
    writer.press(key)
    assert (writer.text, said) == ("Thank |", ["Thank", "you"])
    writer.press(key)
    writer.type(".")
    writer.press("Ctrl+S")
    assert said[2:] == ["you", "Thank you."]
    assert (folder / "note.txt").read_text() == "Thank you. "


def test_a_chip_s_mark_is_named_and_the_sentence_that_it_ends_is_read(writer, said):
    writer.settings[options.HEAR_FIRST] = True
    writer.type("Thank ")
    writer.window.suggestions.offer(["you."], writer.page.caret())
    key = f"Ctrl+{writer.window.chips.words().index('you.') + 1}"
    writer.press(key, key)
    assert said == ["Thank", "you, Full stop", "Thank you."]


@pytest.mark.parametrize(
    ("code", "typed", "heard"),
    [
        ("en", "I can't, well-meant. Go! ", ["I", "can't", "I can't, well-meant.", "Go!"]),
        ("en", "Dr. Lee paid 2.75 at 5. ", ["Dr", "Lee", "paid", "2.75", "at", "Dr. Lee paid 2.75 at 5."]),
        ("en", "Dear Sam,\n\nHi  ", ["Dear", "Sam", "Dear Sam,", "Hi"]),
        ("fr", "Ça va ? ", ["Ça", "va", "Ça va ?"]),
    ],
)
def test_echo(code, typed, heard):
    language = Language.named(code)
    echoes = (echo(typed[: end + 1], language, words=True, sentences=True) for end in range(len(typed)))
    assert list(filter(None, echoes)) == heard


def test_backspace_is_not_echoed(writer, said):
    writer.begin("one t|")
    writer.press("Backspace")
    assert said == []


def test_chips_are_spoken_under_the_pointer_the_focus_and_a_key(writer, said, qtbot):
    chips = writer.window.chips.chips
    QTest.mouseMove(writer.window.windowHandle(), chips[2].mapTo(writer.window, chips[2].rect().center()))
    qtbot.waitUntil(lambda: said[-1:] == [chips[2].word])
    writer.press("F6")
    qtbot.waitUntil(lambda: said[-1] == writer.window.suggestions.best)
    writer.press("Ctrl+L")
    assert said[-1].startswith(f"1: {chips[0].word}. 2: {chips[1].word}.")
    assert writer.text == "|"


def test_the_scan_is_spoken(said, switches):
    user = switches()
    user.press(options.SELECT_KEY)
    assert said[-1:] == user.names()


def test_reading_marks_each_word(writer, said, qtbot):
    writer.begin("A 🐢 came. It left.\n\n  Bye now|")
    words = marks_while_reading(writer, qtbot)
    assert said == ["A 🐢 came.", "It left.", "Bye now"]
    assert {"came", "It", "Bye"} <= set(words)
    assert set(words) <= {"A", "🐢", "came", "came.", "It", "left", "Bye", "now"}
    assert marked(writer) == []


def test_words_are_marked_by_pace_if_the_engine_does_not_report_them(writer, voice, qtbot):
    voice.reached.disconnect()
    writer.begin("a b considerable length of talk|")
    words = marks_while_reading(writer, qtbot)
    assert "considerable" in words


def test_only_the_selection_is_read(writer, said, qtbot):
    writer.begin("Not this but that|")
    writer.press("Shift+Left", "Shift+Left", "Shift+Left", "Shift+Left")
    marks_while_reading(writer, qtbot)
    assert said == ["that"]


@pytest.mark.parametrize("key", ["X", "Esc", "Ctrl+R", "Ctrl+N"])
def test_a_key_interrupts_reading(writer, voice, said, qtbot, key):
    writer.begin("word " * 100 + "end. Never said.|")
    page = writer.page
    writer.press("Ctrl+R")
    qtbot.waitUntil(lambda: bool(marked(writer)))
    writer.press(key)
    qtbot.waitUntil(lambda: voice.speech.state() == voice.speech.State.Ready)
    assert len(said) == 1
    assert not any(mark.format.fontUnderline() for mark in page.extraSelections())


def test_the_name_of_a_key_is_spoken_in_the_language_of_the_menus(writer, voice, qtbot):
    writer.settings[options.SPEAK_CHIPS] = True
    writer.loader.predictor.language = Language.named("fi")
    writer.type("H")
    writer.settle()
    for name, language in (("ä", QLocale.Language.Finnish), ("Backspace", QLocale.Language.English)):
        with qtbot.waitSignal(voice.began):
            writer.window.assistant.access.scanned.emit(name)
        assert voice.speech.locale().language() == language


def test_the_voice_follows_the_language_and_the_rate(writer, voice, qtbot):
    writer.settings[options.SPEECH_RATE] = 5
    writer.loader.predictor.language = Language.named("fi")
    with qtbot.waitSignal(voice.began):
        writer.type("Hei ")
    assert (voice.speech.locale().language(), voice.speech.rate()) == (QLocale.Language.Finnish, 0.5)
    writer.loader.predictor.language = Language.named("ru")
    writer.type("да ")
    qtbot.waitUntil(lambda: "No voice for Русский" in "".join(writer.window.notices.texts()))


@pytest.mark.parametrize(
    ("missing", "advice"), [("library", "Install PySide6-Addons"), ("voice", "No voice is installed")]
)
def test_without_speech_the_editor_says_what_to_install(writer, qtbot, monkeypatch, missing, advice):
    if missing == "library":
        monkeypatch.setitem(sys.modules, "PySide6.QtTextToSpeech", None)
    monkeypatch.setenv("FOREWORD_SPEECH_ENGINE", "absent")
    apply_preset(writer.settings, "hear_it")
    qtbot.waitUntil(lambda: advice in "".join(writer.window.notices.texts()))
    writer.window.notices.dismiss_newest()
    writer.type("Still typing ")
    assert (writer.text, writer.window.notices.texts()) == ("Still typing |", [])
    writer.press("Ctrl+R")
    assert advice in writer.window.notices.texts()[0]


def test_a_question_is_read_out(writer, said, qtbot):
    def cancel_once_read():
        if any("Save" in text or "save" in text for text in said):
            writer.answer("Cancel")
        else:
            QTimer.singleShot(5, writer.window, cancel_once_read)

    writer.type("Hello")
    cancel_once_read()
    writer.press("Ctrl+W")
    (question,) = writer.questions
    assert said[-1].split() == re.sub("<.*?>", " ", question).split()
