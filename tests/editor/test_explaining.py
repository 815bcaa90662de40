"""What the window shows of itself: chips, messages, the status bar and settings."""

import os
from collections import Counter

import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QTabWidget

from editor.assist.access.keyboard.docking import KeyboardDock
from editor.assist.access.presets import apply_preset
from editor.assist.suggestions.options import CHIP_COUNT
from editor.settings.form import Form
from editor.widgets.notices import Notice


def resize(writer, width, height):
    writer.window.resize(width, height)
    for _ in range(10):  # Each nested layout settles in a pass of its own.
        QApplication.processEvents()
    assert writer.window.width() == width


def in_view(writer):
    QApplication.processEvents()
    return [notice.text for notice in writer.window.findChildren(Notice) if notice.isVisible()]


def test_narrow_chips_show_whole_words(writer):
    resize(writer, 420, 600)
    words = ["interested", "interesting", "interest", "interests", "interestingly"]
    writer.window.chips.offer(words, words[0])
    assert [chip.label().text for chip in writer.window.chips.chips] == words


@pytest.mark.parametrize("tail", ["", "sbescheinigungsformularvordrucke"])
def test_chips_that_are_cut_keep_the_letters_that_differ(writer, tail):
    writer.settings[CHIP_COUNT] = 9
    resize(writer, 420, 300)
    words = [f"Nebenkostenabrechnungszeitraum{letter}{tail}" for letter in "ABCDEFGHI"]
    writer.window.chips.offer(words, words[0])
    labels = [chip.label().text for chip in writer.window.chips.chips]
    assert all("…" in label and letter in label for letter, label in zip("ABCDEFGHI", labels, strict=True))


@pytest.mark.parametrize("preset", ["on_screen_keyboard", "two_switches"])
@pytest.mark.parametrize("size", [(420, 700), (980, 720), (1900, 1050)])
def test_in_pointer_modes_chips_are_as_large_as_keys_and_name_no_key(writer, preset, size):
    apply_preset(writer.settings, preset)
    resize(writer, *size)
    board = writer.window.assistant.access.running[KeyboardDock].board
    letters = [key for row in board.rows for key in row if key.key.isalpha() and len(key.key) == 1]
    for chip in writer.window.chips.chips:
        assert chip.width() >= max(key.width() for key in letters)
        assert chip.height() >= max(key.height() for key in letters)
        assert not chip.key


def test_one_message_shows_at_a_time(writer):
    notices = writer.window.notices
    notices.dismiss_newest()
    for text in ("One", "Two", "Three"):
        last = notices.post(text)
    assert (in_view(writer), last.dismiss_all.text()) == (["Three"], "Dismiss All (3)")
    notices.dismiss_newest()
    assert in_view(writer) == ["Two"]
    notices.post("Four").dismiss_all.click()
    assert notices.texts() == []


def test_messages_stay_with_their_tab_and_go_with_it(writer, tmp_path):
    window = writer.window
    window.notices.dismiss_newest()
    (tmp_path / "a.txt").write_text("text")
    window.files.open_all([tmp_path / "missing.txt", tmp_path / "a.txt"])
    assert "missing.txt" in in_view(writer)[0]
    first = window.tabs.current
    window.notices.post("About a", about=first)
    window.tabs.new()
    assert "About a" not in in_view(writer)
    window.tabs.show_document(first)
    assert in_view(writer) == ["About a"]
    window.files.close(first)
    assert window.notices.texts() == []


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (f"a{os.linesep}b".encode(), ""),
        (b"a\rb", "CR"),
        (f"a{os.linesep}".encode("utf-8-sig"), "UTF-8 with BOM"),
    ],
)
def test_only_an_unusual_encoding_or_line_end_is_shown(start, tmp_path, data, told):
    (tmp_path / "a.txt").write_bytes(data)
    assert start(tmp_path / "a.txt").window.status.format.text() == told


def test_each_setting_is_on_one_page(writer, monkeypatch):
    shown, show = set(), Form._show
    monkeypatch.setattr(
        Form, "_show", lambda form, setting: (shown.add((form, setting)), show(form, setting))
    )
    pages = writer.show_settings("Suggestions").findChild(QTabWidget)
    for index in range(pages.count()):
        pages.setCurrentIndex(index)
    assert set(Counter(setting for _, setting in shown).values()) == {1}


def test_no_key_has_two_commands(writer):
    actions = [action for menu in writer.window.menuBar().actions() for action in menu.menu().actions()]
    keys = Counter(key.toString() for action in actions for key in action.shortcuts())
    assert [key for key, count in keys.items() if count > 1] == []


def test_the_toolbar_copies_the_selection_or_else_everything(writer):
    (copy,) = (each for each in writer.window.toolbar.findChildren(QAbstractButton) if each.text() == "Copy")
    writer.begin("one two|")
    copy.click()
    assert QApplication.clipboard().text() == "one two"
    writer.press("Shift+Left")
    copy.click()
    assert QApplication.clipboard().text() == "o"


def test_the_toolbar_fits_a_narrow_window(writer):
    resize(writer, 420, 600)
    for button in writer.window.toolbar.findChildren(QAbstractButton):
        assert button.visibleRegion().boundingRect().width() >= button.sizeHint().width()
