import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox

from editor.appearance.options import THEME
from editor.assist.access import options
from editor.assist.access.presets import PLAIN, apply_preset
from editor.assist.suggestions.options import MODEL, SCHOOL
from editor.settings.store import Settings
from editor.window.welcome import unaided


@pytest.fixture
def writer(start, qtbot, monkeypatch):
    monkeypatch.setenv("FOREWORD_SPEECH_ENGINE", "mock")
    writer = start(newcomer=True)
    qtbot.waitUntil(lambda: writer.window.beside.panel is not None)
    QApplication.processEvents()
    yield writer
    apply_preset(writer.settings, PLAIN)


def control(writer, text):
    buttons = writer.window.beside.panel.findChildren(QAbstractButton)
    return next(button for button in buttons if button.text() == text)


def click(writer, text):
    button = control(writer, text)
    QTest.mouseClick(
        writer.window.windowHandle(), Qt.MouseButton.LeftButton, pos=button.mapTo(writer.window, QPoint(8, 8))
    )
    QApplication.processEvents()


def press_switch(writer, key, gap):
    for _ in range(unaided.PRESSES):
        QTest.keyClick(writer.window.windowHandle(), key)
        writer.qtbot.wait(gap)


def test_a_newcomer_types_at_once_and_clicks_leave_the_focus_in_the_page(writer):
    assert (writer.page.hasFocus(), QApplication.activeModalWidget()) == (True, None)
    assert writer.window.assistant.access.running == {}
    writer.type("Hel")
    click(writer, "School")
    writer.type("lo")
    assert (writer.text, writer.settings[SCHOOL]) == ("Hello|", True)
    click(writer, "Try It on a New Page")
    assert (writer.text, writer.window.tabs.count()) == ("|", 2)


def test_it_stays_until_done_and_help_opens_it_again(writer, start):
    writer.quit()
    second = start(newcomer=True)
    second.qtbot.waitUntil(lambda: second.window.beside.panel is not None)
    click(second, "Done")
    second.quit()
    third = start(newcomer=True)
    assert not third.window.beside.has_room
    third.choose("Welcome", third.window.help_menu)
    assert third.window.beside.panel.isAncestorOf(third.window.focusWidget())
    third.press("Esc")
    assert (third.window.beside.panel, third.page.hasFocus()) == (None, True)


def test_someone_with_stored_settings_is_no_newcomer(start):
    earlier = Settings()
    earlier[THEME] = "dark"
    earlier.sync()
    assert not start(newcomer=True).window.beside.has_room


def test_the_language_is_chosen(writer, qtbot):
    box = writer.window.beside.panel.findChild(QComboBox)
    assert box.currentText() == "English"
    qtbot.keyClicks(box, "D")
    qtbot.waitUntil(lambda: writer.window.status.model.text() == "Deutsch")
    assert writer.settings[MODEL] == "de"


def test_one_way_of_writing_replaces_another(writer):
    modes = (options.KEYBOARD, options.DWELL, options.SCANNING)
    for way, expected in (
        ("Resting pointer", [True, True, "off"]),
        ("Mouse or touch", [True, False, "off"]),
        ("Two switches", [False, False, "stepped"]),
        ("Keyboard", [False, False, "off"]),
    ):
        control(writer, way).click()
        assert [writer.settings[mode] for mode in modes] == expected
        assert control(writer, way).isChecked()


def test_resting_the_pointer_turns_dwell_on(writer, qtbot, monkeypatch):
    monkeypatch.setattr(unaided, "REST_MS", 200)
    button = control(writer, "Resting pointer")
    for point in (QPoint(300, 300), button.mapTo(writer.window, button.rect().center())):
        QCursor.setPos(writer.window.mapToGlobal(point))
        QTest.mouseMove(writer.window.windowHandle(), point)
    qtbot.waitUntil(lambda: writer.settings[options.DWELL])


def test_it_is_finished_by_dwell(writer, pointer):
    for name in ("School", "Done"):
        pointer.choose(name)
    assert (writer.settings[SCHOOL], writer.window.beside.panel) == (True, None)


def test_it_is_finished_by_switch(writer, switches):
    user = switches()
    for name in ("School", "I write in", "Deutsch", "Done"):
        user.choose(name)
        writer.settle()  # Loading a language changes the chips, and so what a scan steps through.
    assert (writer.settings[SCHOOL], writer.settings[MODEL], writer.window.beside.panel) == (True, "de", None)


def test_slow_presses_start_scanning_with_that_switch(writer):
    press_switch(writer, Qt.Key.Key_Return, unaided.LEAST_GAP_MS + 20)
    settings = writer.settings
    assert (settings[options.SCANNING], settings[options.SELECT_KEY]) == ("automatic", Qt.Key.Key_Return)
    assert writer.text == "|"


def test_a_slow_typist_who_indents_gets_the_spaces_back(writer):
    press_switch(writer, Qt.Key.Key_Space, unaided.LEAST_GAP_MS + 20)
    QTest.keyClick(writer.window.windowHandle(), "A")
    assert (writer.settings[options.SCANNING], writer.text) == ("off", "     A|")


def test_quick_presses_only_type(writer, monkeypatch):
    monkeypatch.setattr(unaided, "LEAST_GAP_MS", 60_000)
    press_switch(writer, Qt.Key.Key_Space, 5)
    assert (writer.settings[options.SCANNING], writer.text) == ("off", "     |")


def test_the_first_window_imports_none_of_what_can_wait():
    program = "import sys, editor.app as app; _, it = app.launch([]); print(*sys.modules); it.workers.close()"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    later = ("welcome.panel", "window.help", "settings_dialog", "access.phrases", "my_words.dialog")
    assert "editor.window.main" in loaded
    assert [name for name in loaded if any(part in name for part in later)] == []
