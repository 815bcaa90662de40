import subprocess
import sys

import pytest
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QAccessible, QColor, QFont, QFontMetrics, QFontMetricsF
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox
from shiboken6 import invalidate

from editor.appearance import options as look
from editor.appearance.fitting import fit_text
from editor.appearance.themes import TINTS
from editor.assist.access import options
from editor.assist.access.announcer import PAUSE
from editor.assist.access.keyboard.docking import KeyboardDock
from editor.assist.access.pointing.dwell import Dwell
from editor.assist.access.presets import PLAIN, PRESETS, apply_preset
from editor.assist.suggestions.options import CHIP_COUNT, CHIP_SIZE
from editor.window.current_line import CurrentLine

Role = QAccessible.Role
CONTROLS = {
    Role.Button,
    Role.CheckBox,
    Role.ComboBox,
    Role.SpinBox,
    Role.EditableText,
    Role.PageTab,
    Role.MenuItem,
    Role.List,
    Role.Table,
    Role.Tree,
}


def controls(interface):
    """The name of each, whether it needs one, and what it is."""
    if (role := interface.role()) in CONTROLS:
        needs_name = interface.state().focusable and role != Role.MenuItem
        yield interface.text(QAccessible.Text.Name), needs_name, role
    else:
        for index in range(interface.childCount()):
            yield from controls(interface.child(index))
    invalidate(interface)  # PySide would keep it after Qt frees it, and take a later object for it.


def test_a_sentence_is_written_and_saved_with_easy_reading(styled, folder):
    styled.window.files.open(folder / "note.txt", create=True)
    plain = styled.page.fontMetrics().horizontalAdvance("Thank you")
    apply_preset(styled.settings, "easy_reading")
    styled.type("Thank ")
    styled.take("you")
    styled.type(".")
    styled.press("Ctrl+S")
    assert (folder / "note.txt").read_text() == "Thank you. "
    assert styled.page.fontMetrics().horizontalAdvance("Thank you") > 1.45 * plain
    view, line = styled.page.viewport(), styled.page.cursorRect().center().y()
    image = view.grab().toImage()
    assert image.pixelColor(view.width() - 5, view.height() - 5) == QColor(TINTS["cream"][0])
    assert image.pixelColor(view.width() - 5, line) == view.palette().alternateBase().color()


def test_a_new_theme_keeps_the_size_of_the_text(styled):
    styled.settings[look.ZOOM] = 200
    styled.settings[look.THEME] = "dark"
    assert styled.page.document().defaultFont().pointSize() == 28


@pytest.mark.parametrize("keyboard", [False, True])
@pytest.mark.parametrize("count", [5, 9])
def test_nothing_is_clipped_at_the_largest_sizes(styled, count, keyboard):
    window, size = styled.window, styled.window.size()
    for setting in (look.ZOOM, look.LETTER_SPACING, look.MENU_SIZE, CHIP_SIZE):
        styled.settings[setting] = setting.allowed[-1]
    styled.settings[CHIP_COUNT], styled.settings[options.KEYBOARD] = count, keyboard
    styled.type("We will meet on Wednesday")
    for _ in range(10):  # Each nested layout settles in a pass of its own.
        QApplication.processEvents()
    words = ["different", "as soon as possible", "I"] * 3
    window.chips.offer(words[:count], words[0])
    assert window.size() == size
    assert styled.page.viewport().rect().contains(styled.page.cursorRect())
    assert styled.page.horizontalScrollBar().maximum() == 0
    keys = (
        [key for row in window.assistant.access.running[KeyboardDock].board.rows for key in row]
        if keyboard
        else []
    )
    assert window.status.model.height() >= window.status.model.sizeHint().height()
    for button in [*window.chips.chips, *keys]:
        assert button.visibleRegion().boundingRect() == button.rect()
        text, font = button.label()
        assert "…" not in text
        assert (
            QFontMetrics(font).boundingRect(QRect(), 0, max(text.split(), key=len)).width() <= button.width()
        )


def test_large_chips_take_more_rows(styled, qtbot):
    chips = styled.window.chips.chips
    usual = chips[0].label().font.pointSizeF()
    styled.settings[CHIP_SIZE] = 250
    qtbot.waitUntil(lambda: len({chip.y() for chip in styled.window.chips.chips}) == 2)
    assert styled.window.chips.chips[0].label().font.pointSizeF() > 2 * usual


@pytest.mark.qt_log_ignore("pipewire", extend=True)
@pytest.mark.parametrize(
    ("page", "named"),
    [
        ("Suggestions", "Chip size"),
        ("Appearance", "Font size"),
        ("Presets", "Hear it"),
        ("Speech", "Try the Voice"),
        ("Access", "Dwell time"),
    ],
)
def test_every_control_has_a_name_and_a_role(writer, page, named):
    for name in PRESETS.keys() - {PLAIN}:
        apply_preset(writer.settings, name)
    writer.window.find_bar.open(replacing=True)
    writer.window.notices.post("A message")
    writer.show_settings(page)
    writer.window.assistant.learning.show_my_words()
    writer.window.models.building.ask()
    windows = [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]
    found = [
        control for window in windows for control in controls(QAccessible.queryAccessibleInterface(window))
    ]
    assert {"Document text", "Backspace", named, writer.window.suggestions.best} <= {
        name for name, *_ in found
    }
    assert [role for name, needs_name, role in found if needs_name and not name] == []


def test_a_sentence_is_written_from_announcements_that_wait_for_a_pause(writer, qtbot, folder, announced):
    apply_preset(writer.settings, "screen_reader")
    writer.window.files.open(folder / "note.txt", create=True)
    heard = announced
    writer.type("Thank ")
    qtbot.waitUntil(lambda: bool(heard))
    best = writer.window.suggestions.best
    writer.window.suggestions.refresh()
    qtbot.wait(PAUSE + 100)
    assert heard == [f"{best}, Tab"]
    writer.press("Tab", "Ctrl+S")
    assert (heard[1:], (folder / "note.txt").read_text()) == ([best], f"Thank {best} ")


def test_presets_add_up_and_the_plain_editor_undoes_them(styled):
    dialog = styled.show_settings("Presets")
    buttons = {button.text(): button for button in dialog.findChildren(QAbstractButton) if button.isVisible()}
    for name in ("Pointer only", "Low vision", "Easy reading"):
        buttons[name].click()
    assert {Dwell, KeyboardDock, CurrentLine} <= styled.window.assistant.access.running.keys()
    ticked = {name for name, button in buttons.items() if button.isChecked()}
    assert ticked == {"Pointer only", "On-screen keyboard", "Low vision", "Easy reading"}
    buttons["Low vision"].click()
    assert (styled.settings[look.ZOOM], buttons["Easy reading"].isChecked()) == (130, True)
    styled.settings[options.DWELL] = False
    assert not buttons["Pointer only"].isChecked()
    buttons["Turn All Off"].click()
    assert styled.window.assistant.access.running == {}
    assert styled.page.font().pointSize() == look.FONT_SIZE.default


def test_the_plain_editor_does_not_load_speech():
    program = "import sys, editor.app as app; _, it = app.launch([]); print(*sys.modules); it.workers.close()"
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "editor.app" in loaded
    assert [name for name in loaded if "Speech" in name] == []


def test_a_label_that_only_just_fits_is_not_wrapped_out_of_its_room(qapp):
    font = QFont(qapp.font().family(), 14)
    for text in ("médico-paciente", "freundlichen Grüßen", "looking forward"):
        for width in range(100, 200):
            room = QRectF(0, 0, width, 30)
            label = fit_text(text, font, room.size().toSize())
            drawn = QFontMetricsF(label.font).boundingRect(room, Qt.TextFlag.TextWordWrap, label.text)
            assert drawn.height() <= room.height(), (text, width)


def test_the_rows_of_a_drop_down_list_have_room_for_a_pointer_and_the_scan_s_frame(styled):
    box = styled.show_settings("Suggestions").findChild(QComboBox)
    box.showPopup()
    assert box.view().sizeHintForRow(0) >= 24  # The least that WCAG allows a target.
    box.hidePopup()


def test_the_status_bar_s_messages_grow_with_the_menus(styled):
    usual = styled.window.statusBar().font().pointSizeF()
    styled.settings[look.MENU_SIZE] = 200
    QApplication.processEvents()
    assert styled.window.statusBar().font().pointSizeF() > 1.5 * usual
