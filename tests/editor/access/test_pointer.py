import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QLineEdit

from editor.appearance.options import THEME
from editor.assist.access import options
from editor.assist.access.keyboard.docking import KeyboardDock
from editor.assist.access.keyboard.layouts import layout, likeliest_first
from editor.assist.commands import Command
from editor.assist.suggestions.options import CHIP_COUNT
from predictor.text.language import Language

LATIN = "abcdefghijklmnopqrstuvwxyz"
ALPHABETS = {
    "en": LATIN,
    "de": LATIN + "äöüß",
    "es": LATIN + "ñáéíóúü",
    "fi": LATIN + "åäö",
    "fr": LATIN + "éèàçê",
    "ru": "абвгдеёжзийклмнопрстуфхцчшщъыьэюя",
}


def keys(writer):
    return [key for row in writer.window.assistant.access.running[KeyboardDock].board.rows for key in row]


def test_a_sentence_is_written_corrected_copied_and_saved_by_dwell_alone(pointer, writer, folder):
    taken = []
    writer.window.suggestions.accepted.connect(taken.append)
    pointer.write("Thank you for the zebra ")
    for name in ("q", "Backspace", "Delete Word"):
        pointer.choose(name)
    pointer.write("Thank you for the flowers.")
    pointer.choose("Copy All")
    pointer.in_dialog("Save", "s", "a", "m", "Full stop", "m", "d", "Save")
    assert (folder / "sam.md").read_text() == QApplication.clipboard().text() == "Thank you for the flowers. "
    assert "you" in " ".join(taken).split()


def test_the_real_clock_shows_progress_and_then_types(pointer, writer, qtbot):
    writer.settings[options.DWELL_TIME] = 400
    QCursor.setPos(pointer.find("Q"))
    plain = writer.window.grab().toImage()
    pointer.dwell.timer.start()
    qtbot.waitUntil(lambda: pointer.dwell.progress > 0)
    assert (writer.text, writer.window.grab().toImage() != plain) == ("|", True)
    qtbot.waitUntil(lambda: writer.text == "Q|")


def test_a_pointer_that_stays_or_trembles_chooses_once(pointer, writer):
    point = pointer.find("Q")
    for _ in range(8):
        pointer.rest(point, 500)
        pointer.rest(point + QPoint(90, 0), 100)
    assert writer.text == "Q|"
    pointer.rest(pointer.on_page(), 300)
    pointer.rest(point, 1000)
    assert writer.text == "Qq|"
    pointer.rest(pointer.find(writer.window.suggestions.best or "w"), 9000)
    assert len(writer.page.lines.text().split()) == 1


def test_passing_over_keys_and_reading_the_page_do_nothing(pointer, writer):
    writer.begin("Some text to read. |")
    for name in "QWERTY":
        pointer.rest(pointer.find(name), 700)
    pointer.rest(writer.page.viewport().mapToGlobal(QPoint(30, 15)), 5000)
    assert writer.text == "Some text to read. |"


def test_pause_leaves_only_its_own_key(pointer, writer):
    for name in ("Pause", "Q", "Resume", "W"):
        pointer.choose(name)
    assert writer.text == "W|"


def test_the_caret_is_placed_and_text_is_moved(pointer, writer):
    writer.begin("one |two three")
    point = writer.page.viewport().mapToGlobal(writer.page.cursorRect().center())
    writer.page.move_caret(0)
    for name in ("More", "Place Caret"):
        pointer.choose(name)
    pointer.rest(point, 1400)
    assert writer.text == "one |two three"
    for name in ("Select", "Word Right", "Cut", "Line Start", "Paste"):
        pointer.choose(name)
    assert writer.text == "two |one three"


def test_digits_accents_and_capitals(pointer, writer):
    for name in (
        "Shift",
        "a",
        "Symbols",
        "4",
        "2",
        "Accents",
        "Shift",
        "É",
        "Symbols",
        "Caps Lock",
        "Letters",
        "O",
        "K",
    ):
        pointer.choose(name)
    assert writer.text == "a42ÉOK|"


def test_menus_and_settings_are_within_reach(pointer, writer):
    for name in ("Edit", "Settings…", "Number of chips, less", "Appearance", "Theme", "Dark", "Close"):
        pointer.choose(name)
    assert (writer.settings[CHIP_COUNT], writer.settings[THEME]) == (4, "dark")


def test_keys_type_into_the_find_bar(pointer, writer):
    for name in ("More", "Menus", "Edit", "Find…", "Letters", "q"):
        pointer.choose(name)
    assert (writer.window.find_bar.query.text(), writer.text) == ("q", "|")


def test_the_keyboard_works_by_click_and_marks_likely_letters(writer, qtbot):
    writer.settings[options.KEYBOARD] = True
    writer.type("A q")
    qtbot.waitUntil(lambda: "u" in [key.key for key in keys(writer) if key.likely])
    key = next(key for key in keys(writer) if key.key == "u")
    assert key.label().font.bold()
    assert key.mapToGlobal(QPoint()).y() > writer.window.chips.mapToGlobal(QPoint()).y()
    assert min(key.width(), key.height()) >= 44
    qtbot.mouseClick(key, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: writer.text == "A qu|")
    assert writer.page.hasFocus()


@pytest.mark.parametrize(
    ("code", "first"), [("de", "qwertz"), ("fr", "azerty"), ("ru", "йцукен"), ("sv", "qwerty")]
)
def test_the_keyboard_follows_the_language(writer, qtbot, code, first):
    writer.settings[options.KEYBOARD] = True
    writer.loader.predictor.language = Language.named(code)
    writer.window.suggestions.refresh()
    qtbot.waitUntil(lambda: "".join(key.key for key in keys(writer)).startswith(first))


@pytest.mark.parametrize("order", options.ORDER_NAMES)
@pytest.mark.parametrize("code", ALPHABETS)
def test_every_layout_has_each_key_once(code, order):
    rows = likeliest_first(layout(code, order), {"z": 0.5, "я": 0.5})
    found = [key for row in rows for key in row if len(key) == 1]
    assert sorted(found) == sorted(ALPHABETS[code] + " .,?'" + "¿¡" * (code == "es"))
    assert {Command.BACKSPACE, Command.SHIFT, Command.ENTER, Command.SAVE} <= {
        key for row in rows for key in row
    }


def test_saving_starts_in_documents_and_goes_into_a_folder_with_the_name_kept(pointer, writer, folder):
    (folder / "Documents" / "School").mkdir(parents=True)
    writer.begin("My essay|")
    pointer.in_dialog("Save", "School", "Save")
    assert (folder / "Documents" / "School" / "My essay.txt").read_text() == "My essay"


def test_a_file_that_is_rested_on_shows_as_the_name_to_save_under(pointer, writer, folder, monkeypatch):
    (folder / "old.txt").write_text("Keep this")
    writer.begin("My essay|")
    names, choose = [], pointer.choose

    def look_and_choose(name):
        if name == "Cancel":
            names.append(writer.window.host.front_window().findChild(QLineEdit, "fileNameEdit").text())
        choose(name)

    monkeypatch.setattr(pointer, "choose", look_and_choose)
    pointer.in_dialog("Save", "old.txt", "Cancel")
    assert names == ["old.txt"]


def test_the_window_is_made_to_fill_the_screen(pointer, writer):
    for name in ("View", "Fill the Screen"):
        pointer.choose(name)
    assert writer.window.isMaximized()
