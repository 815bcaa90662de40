from dataclasses import replace
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from editor.anywhere.adapter import Key
from editor.anywhere.options import BAR_PLACE, LEARN_ANYWHERE
from editor.anywhere.placement import covers_line, place
from editor.anywhere.programs import obstacle_in, obstacle_in_label
from editor.anywhere.reasons import reason
from editor.anywhere.snapshot import Obstacle
from editor.assist.access.keyboard.key import KeyButton
from editor.assist.access.options import DWELL, ECHO, KEYBOARD, SCANNING, SPEECH, SWITCH_REST
from editor.assist.access.pointing.dwell import Dwell
from editor.assist.access.speech.voice import Voice
from editor.assist.suggestions.pace import PACE

F1, F7, F8, F9 = Qt.Key.Key_F1, Qt.Key.Key_F7, Qt.Key.Key_F8, Qt.Key.Key_F9


@pytest.mark.parametrize(
    ("before", "chip", "after"),
    [
        ("See you tom|", "tomorrow", "See you tomorrow |"),
        ("I did not recieve| it", "receive", "I did not receive |it"),
        ("😀 See you tom|orr then", "tomorrow", "😀 See you tomorrow |then"),
        ("We wait. " * 400 + "See you tom|", "tomorrow", "We wait. " * 400 + "See you tomorrow |"),
    ],
    ids=["finish", "correct", "inside", "long"],
)
def test_a_chip_is_written_and_can_be_taken_back(desk, before, chip, after):
    desk.focus(before)
    desk.take(chip)
    assert desk.text == after
    desk.press(F8)
    assert (desk.text, desk.messages) == (before, "")
    assert Key(F8) not in desk.adapter.claimed


@pytest.mark.parametrize(
    ("keys", "result"), [(". We", "you. We|"), ("?", "you?|"), ("...", "you...|"), ("We", "you. We|")]
)
def test_a_real_key_does_not_double_a_chip_s_mark(desk, keys, result):
    desk.settings[PACE] = 1000
    desk.focus("Thank y|")
    desk.suggestions.take("you.")
    desk.settle()
    desk.type(keys)
    assert (desk.text, desk.messages) == (f"Thank {result}", "")


def test_nor_does_it_once_the_chip_s_space_has_been_rubbed_out(desk):
    desk.settings[PACE] = 1000
    desk.focus("Thank y|")
    desk.suggestions.take("you.")
    desk.settle()
    desk.adapter.press(Key(Qt.Key.Key_Backspace))
    desk.settle()
    desk.type(".")
    assert desk.text == "Thank you.|"


@pytest.mark.parametrize(
    ("rest", "keys", "result"),
    [
        ("", ". We", ". We|"),
        ("", ",", ",|"),
        ("", "(a", " (a|"),
        ("", "at.", " at.|"),
        (" then", ",", ", |then"),
    ],
)
def test_a_real_mark_goes_next_to_a_chip_s_word(desk, rest, keys, result):
    desk.settings[PACE] = 1000
    desk.focus(f"See you tom|{rest}")
    desk.take("tomorrow")
    desk.type(keys)
    assert (desk.text, desk.messages) == (f"See you tomorrow{result}", "")


@pytest.mark.parametrize("gaps", [[], [0.12] * 10, [1] * 10 + [0.12]], ids=["unknown", "quick", "at times"])
def test_nothing_is_rubbed_out_behind_a_writer_who_may_be_quick(desk, gaps):
    for moment in accumulate(gaps, initial=1):
        desk.suggestions.scheduler.pace.note_key(moment)
    desk.focus("See you tom|")
    desk.take("tomorrow")
    desk.type(".")
    assert desk.text == "See you tomorrow .|"


def test_a_mark_is_left_alone_if_the_writer_has_typed_on(desk):
    desk.settings[PACE] = 1000
    desk.focus("Thank y|")
    desk.suggestions.take("you.")
    desk.settle()
    desk.controller.follower.target.mending_planned.connect(lambda *_: desk.adapter.type_text(" W"))
    desk.type(".")
    assert (desk.text, desk.messages) == ("Thank you. . W|", "")


def test_a_quick_second_press_takes_the_next_word(desk):
    desk.focus("See you tom|")
    desk.take("tomorrow", settle=False)
    desk.press(F1)
    assert desk.text.startswith("See you tomorrow ")
    assert len(desk.text.split()) >= 5


@pytest.mark.parametrize("change", [{"before": "See you tomb"}, {"field_id": 2}, {"has_selection": True}])
def test_nothing_is_written_in_a_field_that_has_changed(desk, change):
    desk.focus("See you tom|")
    desk.adapter.field = changed = replace(desk.adapter.field, **change)
    desk.take("tomorrow")
    assert desk.adapter.field == changed
    assert "nothing was written" in desk.messages


def test_letters_deleted_before_the_focus_moved_can_be_brought_back(desk):
    desk.focus("|", "chat")
    desk.focus("I did not recieve|")
    desk.adapter.after_keys = lambda: desk.adapter.activate("chat")
    desk.take("receive")
    assert desk.text == "|"
    assert "part way" in desk.messages
    desk.adapter.after_keys = lambda: None
    desk.focus("I did not rec|")
    desk.press(F8)
    assert desk.text == "I did not recieve|"


def test_an_earlier_word_is_corrected_and_the_caret_comes_back(desk):
    desk.focus("I did not recieve it yet|.")
    desk.press(F7)
    desk.until(lambda: QApplication.activePopupWidget() is not None)
    menu = QApplication.activePopupWidget()
    action = next(action for action in menu.actions() if "receive" in action.text().split())
    menu.close()
    action.trigger()
    desk.settle()
    assert desk.text == "I did not receive it yet|."


@pytest.mark.parametrize(
    ("multiline", "written"), [(True, "Ann Lee\n1 High St"), (False, "Ann Lee 1 High St")]
)
def test_a_snippet_never_sends_a_message(desk, multiline, written):
    desk.focus("|", multiline=multiline)
    desk.suggestions.take("Ann Lee\n1 High\tSt")
    desk.settle()
    assert desk.text == written + " |"


@pytest.mark.parametrize(
    ("program", "more", "why"),
    [
        ("mail", {"obstacle": Obstacle.PASSWORD}, "password field"),
        ("gnome-terminal", {}, "terminal"),
        ("KeePassXC", {}, "password manager"),
    ],
)
def test_secret_places_get_no_chips_or_keys_and_the_menu_says_why(desk, program, more, why):
    desk.focus("See you tom|", "notes")
    desk.focus("my secr|", program, **more)
    assert not desk.bar.isVisible()
    assert not desk.adapter.claimed
    assert why in " ".join(action.text() for action in desk.tray.menu.actions())


def test_a_password_that_is_shown_stays_secret(desk):
    desk.focus("my secr|", obstacle=Obstacle.PASSWORD)
    desk.focus("my secr|")
    assert not desk.bar.isVisible()


@pytest.mark.parametrize(
    "name", ["XTerm", "org.wezfurlong.wezterm", "iTerm2", "cmd", "1Password 7", "st-256color"]
)
def test_terminals_and_password_managers_are_known(name):
    assert obstacle_in(name)


@pytest.mark.parametrize("name", ["firefox", "WINWORD", "mattermost", "steam", "soffice.bin", "TextEdit", ""])
def test_other_programs_are_not_mistaken_for_them(name):
    assert not obstacle_in(name)


def test_a_label_can_mark_a_field_as_secret():
    assert obstacle_in_label("Passwort") is obstacle_in_label("New password") is Obstacle.PASSWORD
    assert obstacle_in_label("Message body") is None


def test_every_obstacle_has_a_reason():
    assert all(reason(obstacle, "mail") for obstacle in Obstacle)


def test_a_pause_reads_nothing_and_keeps_one_key(desk):
    desk.focus("See you tom|")
    desk.press(F9)
    reads = desk.adapter.reads
    desk.type("o")
    assert (desk.adapter.reads, desk.adapter.claimed) == (reads, {Key(F9)})
    desk.press(F9)
    assert "tomorrow" in desk.suggestions.slots


def test_it_can_be_turned_off_for_one_program(desk):
    desk.focus("See you tom|")
    desk.choose("Turn Off in mail")
    assert not desk.bar.isVisible()
    desk.focus("See you tom|", "chat")
    assert desk.bar.isVisible()


def test_it_can_start_at_login(desk):
    desk.choose("Log In")
    assert desk.adapter.login[-1] == "--anywhere"


def test_it_starts_by_itself_once_it_has_permission(desk):
    desk.controller.stop()
    desk.adapter.blocked = Obstacle.NO_PERMISSION
    desk.controller.start()
    desk.focus("See you tom|")
    assert "permission" in desk.messages
    desk.controller.host.notices.findChild(QPushButton).click()
    desk.until(lambda: "tomorrow" in desk.suggestions.slots and not desk.messages)


@pytest.mark.parametrize("learning", [False, True])
def test_only_what_was_typed_is_learnt_and_only_if_asked(desk, learning):
    desk.settings[LEARN_ANYWHERE] = learning
    desk.focus("We wait. " * 300 + "Dear Quorvin, |")
    desk.type("we met blanthor and ")
    desk.adapter.type_text("pasted frumple ")
    desk.settle()
    assert desk.learnt() & {"Quorvin", "blanthor", "frumple"} == ({"blanthor"} if learning else set())


@pytest.mark.qt_log_ignore("pipewire", extend=True)
def test_words_are_echoed(desk, monkeypatch):
    said = []
    monkeypatch.setattr(Voice, "say", lambda _voice, text, *_, **__: said.append(text.strip()))
    desk.settings[SPEECH], desk.settings[ECHO] = True, "words"
    desk.focus("|")
    desk.type("See you tom")
    desk.take("tomorrow")
    assert said == ["See", "you", "tomorrow"]


def test_the_keyboard_types_even_where_nothing_can_be_read(desk):
    desk.settings[KEYBOARD] = True
    desk.focus("|", obstacle=Obstacle.PASSWORD)
    next(key for key in desk.bar.findChildren(KeyButton) if key.key == "e" and key.isVisible()).click()
    desk.until(lambda: desk.text == "e|")


def test_dwell_takes_a_chip(desk):
    desk.settings[DWELL] = True
    desk.focus("See you tom|")
    chip = desk.suggestions.bar.chips[desk.suggestions.slots.index("tomorrow")]
    dwell = desk.controller.assistant.access.running[Dwell]
    dwell.timer.stop()
    for _ in range(30):
        dwell.advance(chip.mapToGlobal(chip.rect().center()), 100)
    desk.until(lambda: desk.text == "See you tomorrow |")


def test_a_switch_takes_a_chip(desk):
    desk.settings[SCANNING], desk.settings[SWITCH_REST] = "stepped", 0
    desk.focus("See you tom|")
    first = desk.suggestions.slots[0]
    scanner = next(
        mode for mode in desk.controller.assistant.access.running.values() if hasattr(mode, "highlighted")
    )
    desk.until(lambda: [control.name for control in scanner.highlighted][:1] == [first])
    desk.press(Qt.Key.Key_Space)
    desk.press(Qt.Key.Key_Space)
    desk.until(lambda: desk.text == f"See you {first} |")


@pytest.mark.parametrize(
    ("obstacle", "sent"), [(Obstacle.UNREADABLE, "Hello\nthere|"), (Obstacle.TERMINAL, "|")]
)
def test_text_is_sent_to_the_last_window_unless_that_is_secret(desk, obstacle, sent):
    desk.focus("|", obstacle=obstacle)
    desk.focus("|", "", obstacle=Obstacle.OWN_WINDOW)
    problems = []
    desk.controller.send("Hello\nthere", problems.append)
    desk.settle()
    assert (desk.text, bool(problems)) == (sent, sent == "|")


def test_the_bar_stays_where_it_was_dragged(desk):
    desk.focus("See you tom|")
    QTest.mousePress(desk.bar, Qt.MouseButton.LeftButton, pos=QPoint(5, 5))
    QTest.mouseMove(desk.bar, QPoint(25, 305))
    QTest.mouseRelease(desk.bar, Qt.MouseButton.LeftButton, pos=QPoint(5, 5))
    dragged = desk.bar.pos()
    desk.focus("Thank y|", "chat", caret=QRect(30, 30, 1, 20))
    assert desk.settings[BAR_PLACE] == [dragged.x(), dragged.y()]
    assert desk.bar.pos() == dragged
    desk.choose("Follow the Caret")
    desk.focus("Thank y|", "notes", caret=QRect(30, 30, 1, 20))
    assert 50 <= desk.bar.y() < 60


points = st.builds(QPoint, st.integers(-1280, -1), st.integers(0, 870))


@given(points, st.none() | points, st.integers(40, 400))
def test_the_bar_is_on_the_screen_and_off_the_line(at, corner, height):
    screen, caret, size = QRect(-1280, 0, 1280, 900), QRect(at, QSize(1, 24)), QSize(600, height)
    area = QRect(place(size, screen, caret, corner), size)
    assert screen.contains(area)
    assert not covers_line(area, caret)
