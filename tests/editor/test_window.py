import subprocess
import sys
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QApplication, QFileDialog, QSpinBox, QTabBar

from editor.appearance.options import LINE_SPACING, TINT_NAMES
from editor.appearance.themes import THEMES
from editor.assist.suggestions.options import CHIP_COUNT
from editor.settings.store import Settings


def contrast(*colours):
    def luminance(colour):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(map(luminance, colours)) / min(map(luminance, colours))


@pytest.mark.parametrize("tint", TINT_NAMES)
@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_themes_meet_wcag_aa(theme, tint):
    theme = theme.tinted(tint)
    for ground in (theme.page, theme.frame, theme.control, theme.tint):
        assert min(contrast(ink, ground) for ink in (theme.text, theme.quiet, theme.accent)) >= 4.5
    assert contrast(theme.on_accent, theme.accent) >= 4.5
    assert min(contrast(theme.outline, ground) for ground in (theme.page, theme.frame, theme.control)) >= 3


def test_settings_apply_at_once_and_two_copies_merge(writer):
    other = Settings()
    other[LINE_SPACING] = 150
    writer.press("Ctrl+,")
    boxes = {box.accessibleName(): box for box in writer.window.findChildren(QSpinBox)}
    boxes["Number of chips"].setValue(3)
    assert len(writer.window.chips.chips) == 3
    for settings in (other, writer.settings):
        settings.sync()
    assert (Settings().latest(CHIP_COUNT), Settings().latest(LINE_SPACING)) == (3, 150)


def test_copying_keeps_no_break_spaces_and_words_are_counted(writer, qtbot):
    writer.begin("5\u00a0kg\nof rice|")
    for keys in (["F12"], ["Ctrl+A", "Ctrl+C"]):
        writer.press(*keys)
        assert QApplication.clipboard().text() == "5\u00a0kg\nof rice"
        QApplication.clipboard().clear()
    qtbot.waitUntil(lambda: writer.window.status.words.text() == "4 words")


def test_a_click_between_spaced_lines_lands_in_the_nearer_one(writer, qtbot):
    writer.settings[LINE_SPACING] = 200
    writer.begin("first line\nsec|ond line")
    point = writer.page.cursorRect().topLeft() - QPoint(0, 3)
    writer.page.move_caret(0)
    qtbot.mouseClick(writer.page.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert writer.text == "first line\nsec|ond line"


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # Its newer form is not in every supported Qt.
def test_a_dropped_file_opens(writer, tmp_path, qtbot):
    (tmp_path / "a.txt").write_text("dropped")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "a.txt")])
    for kind in (QDragEnterEvent, QDropEvent):
        how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(writer.page.viewport(), kind(QPoint(5, 5), *how))
    qtbot.waitUntil(lambda: writer.text == "|dropped")


def test_pdf_export(writer, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "a.pdf"), ""))
    writer.type("On paper")
    writer.choose("Export as PDF", writer.window.file_menu)
    assert (tmp_path / "a.pdf").read_bytes().rstrip().endswith(b"%%EOF")


def test_a_pdf_gets_its_ending_and_asks_before_it_replaces_another(writer, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "essay"), ""))
    (pdf := tmp_path / "essay.pdf").write_bytes(b"older")
    writer.type("On paper")
    for answer, start in (("Cancel", b"older"), ("Replace", b"%PDF-")):
        writer.answer(answer)
        writer.choose("Export as PDF", writer.window.file_menu)
        assert pdf.read_bytes()[:5] == start


FAULT = """
from PySide6.QtCore import QTimer
from editor.app import launch
app, window = launch([])
window.page.insertPlainText("private words")
window.page.selectAll()
window.page.copy()
QTimer.singleShot(0, lambda: int(window.page.lines.text()))
QTimer.singleShot(300, lambda: (print(window.notices.texts()), app.exit()))
app.exec()
"""


def test_a_fault_is_reported_without_the_text_which_is_kept(home):
    result = subprocess.run(
        [sys.executable, "-c", FAULT], capture_output=True, text=True, timeout=60, check=True
    )
    assert "Something went wrong" in result.stdout
    assert "private words" not in result.stdout + result.stderr
    assert "private words" in next(home.glob("recovery/*.jsonl")).read_text()


def test_printing_with_no_printer_says_so_where_no_dialog_would_open(writer, monkeypatch):
    monkeypatch.setattr("editor.documents.printing.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(QPrinter, "printerName", lambda _: "")
    writer.choose("Print", writer.window.file_menu)
    assert "No printer is set up" in writer.window.notices.texts()[-1]


def test_printing(writer, tmp_path, monkeypatch):
    if sys.platform != "linux" and not QPrinterInfo.availablePrinterNames():
        pytest.skip("this system's dialog needs a printer")
    monkeypatch.setattr(QPrintDialog, "exec", lambda box: box.printer().setOutputFileName(str(pdf)) or 1)
    pdf = tmp_path / "a.pdf"
    writer.type("On paper")
    writer.choose("Print", writer.window.file_menu)
    assert pdf.read_bytes().rstrip().endswith(b"%%EOF")


def test_correcting_a_word_out_of_view_leaves_the_caret(writer):
    writer.begin("The comittee met.\n" + "It was a long day.\n" * 80 + "So|")
    writer.press("F7")
    menu = writer.menu()
    assert writer.page.firstVisibleBlock().blockNumber() == 0
    writer.choose("committee", menu)
    assert (writer.page.lines.all[0], writer.text[-3:]) == ("The committee met.", "So|")


def test_tab_goes_through_each_settings_page_before_close(writer, qtbot):
    for page, first in (
        ("Presets", "Hear it"),
        ("Appearance", "Menu language"),
        ("Suggestions", "Number of chips"),
    ):
        dialog = writer.show_settings(page)
        qtbot.waitUntil(dialog.isActiveWindow)
        dialog.findChild(QTabBar).setFocus()
        qtbot.keyClick(dialog.focusWidget(), Qt.Key.Key_Tab)
        assert (dialog.focusWidget().accessibleName() or dialog.focusWidget().text()) == first
        dialog.findChild(QTabBar).setFocus()
        qtbot.keyClick(dialog.focusWidget(), Qt.Key.Key_Backtab)
        assert dialog.focusWidget().text() == "Close"


def test_turning_a_settings_page_by_key_lands_on_its_first_control(writer, qtbot):
    dialog = writer.show_settings("Suggestions")
    qtbot.waitUntil(dialog.isActiveWindow)
    dialog.findChild(QSpinBox).setFocus()
    qtbot.keyClick(dialog.focusWidget(), Qt.Key.Key_Tab, Qt.KeyboardModifier.ControlModifier)
    assert dialog.focusWidget().accessibleName() == "Menu language"
