import pytest
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.window.scanning import SwitchUser
from editor.appearance.options import THEME
from editor.assist.access import options
from editor.assist.access.pointing.scan_order import scan_rows
from editor.assist.access.pointing.scanner import Scanner
from editor.assist.access.settings_page import SwitchButton
from editor.assist.learning.my_words.table import WordTable

SENTENCE = "Thank you for the zebra."


def test_a_sentence_is_written_and_saved_with_two_switches_in_the_simulated_steps(switches, writer, folder):
    user = switches()
    assert user.names() == writer.window.chips.words()
    predictor = writer.loader.predictor
    simulated = SwitchUser(predictor.language, "likelihood", predictor).steps(SENTENCE)
    user.write(SENTENCE)
    assert user.presses == simulated
    user.choose("Copy All")
    user.in_dialog("Save", "z", "Save")
    assert (folder / "z.txt").read_text() == QApplication.clipboard().text() == SENTENCE + " "


def test_a_sentence_is_written_and_saved_with_one_switch(switches, writer, folder):
    writer.settings[options.SCAN_TIME] = 200
    user = switches("one_switch")
    user.write("Thank you.")
    user.in_dialog("Save", "Save")
    assert (folder / "Thank you.txt").read_text() == "Thank you. "


def test_prediction_spares_steps(writer):
    predictor, text = (
        writer.loader.predictor,
        "I will see you on Monday at 10, if that is all right.\nWith love",
    )
    bare, helped = (
        SwitchUser(predictor.language, "likelihood", source).steps(text) for source in (None, predictor)
    )
    assert helped < 0.7 * bare


def test_a_wrong_row_is_left_by_stepping_past_its_end(switches):
    user = switches()
    row = user.names()
    user.press(options.SELECT_KEY)
    for _ in row:
        user.step()
    assert user.names() == row


def test_backspace_stays_for_another_press(switches, writer, qtbot):
    writer.begin("abc|")
    user = switches()
    user.choose("Backspace")
    user.press(options.SELECT_KEY)
    qtbot.waitUntil(lambda: writer.text == "a|")
    user.step()
    user.settle()
    assert user.names() == writer.window.chips.words()


def test_a_held_or_bouncing_switch_counts_once(switches, writer):
    user = switches()
    user.step()
    second_row = user.names()
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier, "\r", True)
    QApplication.sendEvent(writer.window.windowHandle(), held)
    writer.settings[options.SWITCH_REST] = 2000
    user.step()
    assert (user.names(), writer.text) == (second_row, "|")


def test_a_pause_ends_with_a_press_that_chooses_nothing(switches, writer):
    user = switches()
    user.choose("Pause")
    assert user.names() == []
    user.press(options.SELECT_KEY)
    assert (user.names(), writer.text) == (writer.window.chips.words(), "|")


@pytest.mark.parametrize(
    "key", [Qt.Key.Key_Tab, Qt.Key.Key_F6, Qt.Key.Key_1, Qt.Key.Key_Escape, Qt.Key.Key_Shift]
)
def test_any_key_can_be_a_switch(switches, writer, qtbot, key):
    button = writer.show_settings("Access").findChildren(SwitchButton)[0]
    qtbot.waitUntil(button.window().isActiveWindow)
    button.click()
    QTest.keyClick(button.window().windowHandle(), key)
    assert writer.settings[options.SELECT_KEY] == key
    button.window().close()
    writer.window.activateWindow()
    qtbot.waitUntil(writer.window.isActiveWindow)
    best = writer.window.suggestions.best
    switches().choose(best)
    assert writer.text == f"{best} |"


def test_menus_and_settings_are_scanned_but_scanning_cannot_turn_itself_off(switches, writer, qtbot):
    user = switches()
    for name in ("More", "Menus", "File", "Close", "Edit", "Settings…"):
        user.choose(name)
    qtbot.waitUntil(lambda: user.names() == ["Close"])
    for name in ("Appearance", "Theme", "Dark", "Access", "Time for each step, more"):
        user.choose(name)
    assert (writer.settings[THEME], writer.settings[options.SCAN_TIME]) == ("dark", 1100)
    names = {target.name for row in scan_rows(QApplication.activeWindow()) for target in row}
    user.choose("Presets")
    names |= {target.name for row in scan_rows(QApplication.activeWindow()) for target in row}
    assert "Easy reading" in names
    assert not names & {"Turn All Off", "Scanning", "One switch", "Switch that selects"}


def test_a_question_is_answered_by_switch(switches, writer):
    user = switches()
    user.write("Thank ")
    user.in_dialog("Close tab", "Discard")
    assert writer.text == "|"


def test_the_scan_waits_while_a_question_is_read(switches, writer):
    user, seen = switches("one_switch"), []
    writer.type("x")

    def read_and_answer():
        writer.qtbot.wait(7 * writer.settings[options.SCAN_TIME])
        seen.extend(user.names())
        QApplication.activeModalWidget().reject()

    writer.settings[options.SCAN_TIME] = 200
    QTimer.singleShot(0, read_and_answer)
    writer.window.files.close(writer.window.tabs.current)
    assert set(seen) == {"Save", "Discard", "Cancel"}


def test_a_word_is_added_to_my_words_by_switch(switches, writer, qtbot):
    user = switches()
    for name in ("More", "Menus", "Spelling", "My Words…"):
        user.choose(name)
    qtbot.waitUntil(lambda: QApplication.activeWindow() not in (None, writer.window))
    for name in ("z", "o", "r", "b", "Add"):
        user.choose(name)
    writer.settle()
    assert "zorb" in [row[0] for row in writer.window.findChild(WordTable).rows]


def test_the_modes_come_back_after_a_restart(writer, start, qtbot):
    writer.settings[options.SCANNING] = "stepped"
    writer.settings.sync()
    again = start()
    scanner = again.window.assistant.access.running[Scanner]
    qtbot.waitUntil(lambda: [target.name for target in scanner.highlighted] == again.window.chips.words())
    again.settings[options.SCANNING] = "off"


def test_the_first_item_can_be_chosen_however_long_a_second_press_is_ignored(switches, writer, qtbot):
    user, best = switches("one_switch"), writer.window.suggestions.best
    writer.settings[options.SCAN_TIME], writer.settings[options.SWITCH_REST] = 1300, 2000
    user.press(options.SELECT_KEY)
    qtbot.wait(2120)
    user.press(options.SELECT_KEY)
    qtbot.waitUntil(lambda: writer.text != "|")
    assert writer.text == f"{best} |"
