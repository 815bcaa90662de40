import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.assist.access import options
from editor.assist.access.keyboard.key import KeyButton
from editor.assist.access.pointing.dwell import Dwell
from editor.assist.access.pointing.scanner import Scanner
from editor.assist.access.presets import apply_preset
from editor.assist.access.speech.speaker import Speaker
from editor.assist.commands import Command
from editor.assist.text.typing_run import TypingRun
from predictor.editing.edits import Caret

pytestmark = pytest.mark.qt_log_ignore("pipewire", "Text-to-speech plug-in", extend=True)


def key(bar, wanted):
    return next(
        button for button in bar.findChildren(KeyButton) if button.key == wanted and button.isVisible()
    )


def chip(bar, word):
    return bar.chips.chips[bar.chips.words().index(word)]


@pytest.fixture
def said(bar, qtbot):
    apply_preset(bar.settings, "hear_it")
    voice = bar.assistant.access.running[Speaker].voice
    qtbot.waitUntil(lambda: bool(voice.speech))
    texts, say = [], voice.say
    voice.say = lambda text, *how: (texts.append(text), say(text, *how))
    return texts


def test_chips_are_taken_by_click_and_by_key(bar, qtbot):
    target = bar.enter()
    bar.type("Thank ")
    qtbot.mouseClick(chip(bar, "you"), Qt.MouseButton.LeftButton)
    bar.type(", see you tomor")
    bar.press(Qt.Key.Key_1 + bar.chips.words().index("tomorrow"), Qt.KeyboardModifier.ControlModifier)
    assert target.text == "Thank you, see you tomorrow "


def test_tab_is_left_alone_where_no_ghost_text_shows(bar):
    target = bar.enter("Thank ")
    bar.press(Qt.Key.Key_Tab, text="\t")
    assert target.text == "Thank \t"


def test_only_what_was_typed_and_kept_is_learnt(bar):
    target = bar.enter("A narwhal. ")
    bar.type("The walrus sang ")
    assert bar.learnt() == set()
    target.kept.emit(0, target.size, True)
    assert {"walrus", "sang"} <= bar.learnt()
    bar.type("to a puffin")
    bar.host.close(target)
    assert bar.learnt() & {"narwhal", "puffin"} == {"puffin"}


def test_chips_go_when_the_target_does(bar, qtbot):
    target = bar.enter("Thank ")
    assert "you" in bar.chips.words()
    bar.host.close(target)
    qtbot.waitUntil(lambda: not any(bar.chips.words()))


def test_a_misspelling_is_marked_and_corrected(bar, qtbot):
    target = bar.enter()
    bar.type("I stayed becuase it rained")
    qtbot.waitUntil(lambda: target.underlined == ["becuase"])
    bar.assistant.spelling.correct_nearest()
    qtbot.waitUntil(lambda: QApplication.activePopupWidget() is not None)
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    assert target.text == "I stayed because it rained"


def test_writing_is_echoed_and_read_aloud(bar, said, qtbot):
    target = bar.enter()
    bar.type("It rained all day.")
    assert said == ["It", "rained", "all", "It rained all day."]
    said.clear()
    bar.host.speech_menu.actions()[0].trigger()
    qtbot.waitUntil(lambda: "rained" in target.spoken)
    assert said == ["It rained all day."]


def test_the_best_chip_is_announced(bar, qtbot, announced):
    bar.settings[options.ANNOUNCE] = True
    bar.enter()
    bar.type("Thank ")
    qtbot.waitUntil(lambda: bool(announced))
    assert announced[0].startswith("you, ")


def test_the_keyboard_types_and_passes_commands_to_the_host(bar, qtbot):
    bar.settings[options.KEYBOARD] = True
    target, commands = bar.enter("A qx"), []
    bar.host.commanded.connect(commands.append)
    qtbot.waitUntil(bar.findChild(KeyButton).isVisible)
    qtbot.mouseClick(key(bar, Command.BACKSPACE), Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: target.text == "A q" and key(bar, "u").likely)
    for wanted in ("u", Command.SAVE):
        qtbot.mouseClick(key(bar, wanted), Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: target.text == "A qu")
    assert commands == [Command.SAVE]


def test_resting_the_pointer_takes_a_chip(bar, qtbot):
    bar.settings[options.DWELL] = True
    target, dwell = bar.enter("Thank "), bar.assistant.access.running[Dwell]
    dwell.timer.stop()
    dwell.advance(QPoint(-500, -500), 300)
    for _ in range(20):
        dwell.advance(chip(bar, "you").mapToGlobal(chip(bar, "you").rect().center()), 50)
    qtbot.waitUntil(lambda: target.text == "Thank you ")


def test_a_switch_takes_a_chip(bar, qtbot):
    target = bar.enter("Thank ")
    apply_preset(bar.settings, "two_switches")
    bar.settings[options.SWITCH_REST] = 0
    scanner = bar.assistant.access.running[Scanner]
    qtbot.waitUntil(lambda: [control.name for control in scanner.highlighted] == bar.chips.words())
    first = bar.chips.words()[0]
    for _ in range(2):
        QTest.keyClick(bar.windowHandle(), Qt.Key(bar.settings[options.SELECT_KEY]))
    qtbot.waitUntil(lambda: target.text == f"Thank {first} ")


def test_a_secret_is_not_read_offered_spoken_or_learnt(bar, said):
    bar.enter("Thank ")
    target = bar.enter(secret=True)
    bar.type("correct horse battery ")
    bar.suggestions.take("you")
    bar.assistant.access.running[Speaker].read_aloud()
    assert (target.text, any(bar.chips.words()), said) == ("correct horse battery ", False, [])
    target.secret = False  # As when a form shows the password.
    bar.host.close(target)
    assert bar.learnt() == set()


def test_a_run_is_given_to_the_predictor_in_characters():
    data = "Hi 🐢 go on".encode("utf-16-le")

    def text_between(start, end):
        return data[2 * start : 2 * end].decode("utf-16-le")

    run = TypingRun(space_end=6)
    run.extend(6)
    run.extend(3)
    assert run.caret(text_between, 8) == Caret("Hi 🐢 go", " on", run=4, since_space=2)
    run.end()
    assert run.caret(text_between, 8) == Caret("Hi 🐢 go", " on")
