"""Large edits, their Undo, underlining and changes of look, beside a bare QPlainTextEdit."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QTabWidget

from benchmarks.harness import Inputs, Result, Row, measure_all
from benchmarks.window import stage
from benchmarks.window.clock import timed, wait
from benchmarks.window.stage import BARE, LARGE, MEGABYTE, SMALL

Key = QKeySequence.StandardKey
_FEATURES = (
    "Pasting 1 MB",
    "Undoing the paste",
    "Redoing the paste",
    "Finding no match",
    "Replace all",
    "Undoing replace all",
    "Copying all",
    "Deleting all",
    "Undoing the deletion",
    "Changing font size",
    "Changing theme",
)
_PRESETS = ("easy_reading", "low_vision", "pointer_only", "plain_editor")
_DARK = "QWidget { color: white; background: black }"


def rows(inputs: Inputs) -> Iterator[Row]:
    for size in (SMALL, LARGE):
        ours, theirs = (measure_all(side, stage.source(inputs), size) for side in (_editor, _bare))
        name = stage.SIZE_NAMES[size]
        for feature in _FEATURES:
            yield Row(feature, "window", name, ours[feature], BARE, theirs[feature])
        yield Row(
            "Underlining a new page",
            "window",
            name,
            ours["underlining"],
            "The pause before it",
            ours["pause"],
        )
    yield Row("Opening the settings", "window", "first page", ours["settings"])
    yield Row("Opening the settings", "window", "fonts and themes", ours["appearance"])
    yield Row("Opening the settings", "window", "access", ours["access"])
    for preset in _PRESETS:
        yield Row(f"Preset: {preset}", "window", name, ours[preset])


def _by_keys(page: QPlainTextEdit, source: Path) -> dict[str, Result]:
    def key(key: QKeySequence.StandardKey) -> Result:
        return timed(partial(stage.press, page, key))

    QApplication.clipboard().setText(stage.prose(source, MEGABYTE))
    size = page.document().characterCount()
    results = {
        "Pasting 1 MB": key(Key.Paste),
        "Undoing the paste": key(Key.Undo),
        "Redoing the paste": key(Key.Redo),
    }
    page.undo()
    wait(0.5)

    def copy_all() -> None:
        stage.press(page, Key.SelectAll)
        wait(0.01)
        stage.press(page, Key.Copy)

    results |= {
        "Copying all": timed(copy_all),
        "Deleting all": key(Key.Delete),
        "Undoing the deletion": key(Key.Undo),
    }
    assert page.document().characterCount() == size
    page.moveCursor(page.textCursor().MoveOperation.Start)
    return results


def _editor(source: Path, size: int) -> dict[str, Result]:
    from editor.appearance.options import FONT_SIZE, THEME
    from editor.assist.access.presets import apply_preset
    from editor.assist.spelling.underlines import PAUSE_MS

    window = stage.editor()
    window.files.open(stage.file_of(stage.prose(source, size)))
    page, bar = window.page, window.find_bar
    results = _by_keys(page, source)
    bar.query.setText("zqx")
    results["Finding no match"] = timed(bar.find_next)
    bar.query.setText("the")
    bar.replacement.setText("teh")
    bar.dismiss()
    results["Replace all"] = timed(bar.replace_all)
    bar.dismiss()
    results["underlining"] = timed(partial(page.move_caret, size // 2), partial(stage.is_idle, window))
    assert page.underlines.spans
    results["pause"] = Result(PAUSE_MS / 1000, megabytes=0)
    results["Undoing replace all"] = timed(partial(stage.press, page, Key.Undo))
    results["settings"] = timed(window.show_settings)
    pages = window.settings_dialog.findChild(QTabWidget)
    assert pages
    results["appearance"] = timed(partial(pages.setCurrentIndex, 1))
    results["Changing font size"] = timed(partial(window.settings.__setitem__, FONT_SIZE, 16))
    results["Changing theme"] = timed(partial(window.settings.__setitem__, THEME, "dark"))
    results["access"] = timed(partial(pages.setCurrentIndex, 2))
    for preset in _PRESETS:
        results[preset] = timed(partial(apply_preset, window.settings, preset))
    return results


def _bare(source: Path, size: int) -> dict[str, Result]:
    page = stage.bare(stage.prose(source, size))
    results = _by_keys(page, source)

    def replace_all() -> None:
        """The quickest way that can be undone."""
        text = re.sub("(?i)the", "teh", page.toPlainText())
        page.selectAll()
        page.insertPlainText(text)

    font = page.font()
    font.setPointSize(16)
    results["Finding no match"] = timed(partial(page.find, "zqx"))
    results["Replace all"] = timed(replace_all)
    results["Undoing replace all"] = timed(page.undo)
    results["Changing font size"] = timed(partial(page.setFont, font))
    results["Changing theme"] = timed(partial(page.setStyleSheet, _DARK))
    return {name: Result(result.value) for name, result in results.items()}
