import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from editor.assist.access import options
from editor.assist.access.pointing.scanner import Scanner
from editor.assist.access.presets import PLAIN, apply_preset

TAB = (Qt.Key.Key_Tab, Qt.KeyboardModifier.NoModifier, "\t")
CTRL_1 = (Qt.Key.Key_1, Qt.KeyboardModifier.ControlModifier, "")
# When the key goes down and up, in milliseconds, as X11 tells it.
HELD = [(1000, 1660), *((time, time + 40) for time in range(1660, 3000, 40))]


def strike(target, key, times):
    for down_and_up in times:
        for kind, time in zip((QEvent.Type.KeyPress, QEvent.Type.KeyRelease), down_and_up, strict=True):
            event = QKeyEvent(kind, *key)
            event.setTimestamp(time)
            QApplication.sendEvent(target, event)


@pytest.mark.parametrize("key", [TAB, CTRL_1])
@pytest.mark.parametrize(
    ("times", "count"),
    [
        (HELD, 1),
        ([*HELD, (3060, 3100)], 2),
        ([(1000, 1150), (1170, 1320), (1340, 1400)], 3),
        ([(1000, 1000), (1000, 1001), (1001, 1001)], 3),
    ],
    ids=["held", "held and pressed again", "quick presses", "a macro"],
)
def test_each_press_takes_one_suggestion_however_long_it_lasts(writer, key, times, count):
    taken = []
    writer.window.suggestions.accepted.connect(taken.append)
    writer.type("Thank y")
    strike(writer.page, key, times)
    assert len(taken) == count
    assert writer.text == f"Thank {' '.join(taken)} |"


def test_a_held_tab_that_took_nothing_goes_on_indenting(writer):
    strike(writer.page, TAB, HELD[:3])
    assert writer.text == "\t\t\t|"


def test_a_held_switch_steps_once(writer, qtbot):
    apply_preset(writer.settings, "two_switches")
    writer.settings[options.SWITCH_REST] = 0
    qtbot.waitUntil(lambda: bool(writer.window.assistant.access.running[Scanner].highlighted))
    steps = []
    writer.window.assistant.access.scanned.connect(steps.append)
    switch = (Qt.Key(writer.settings[options.STEP_KEY]), Qt.KeyboardModifier.NoModifier, "")
    strike(writer.window.windowHandle(), switch, HELD)
    apply_preset(writer.settings, PLAIN)
    assert len(steps) == 1
