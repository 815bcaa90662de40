"""Opening, saving, recovering and printing, beside plain reads and writes with a bare QPlainTextEdit."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QIODevice, QSaveFile
from PySide6.QtGui import QPdfWriter

from benchmarks.harness import Inputs, Result, Row, Target, measure_all
from benchmarks.window import stage
from benchmarks.window.clock import timed, wait
from benchmarks.window.stage import BARE, LARGE, MEGABYTE, SMALL

# Each text's size, and the width of its lines.
_TEXTS = {"10 kB": (SMALL, 72), "10 MB, paragraphs": (LARGE, 600), "10 MB, short lines": (LARGE, 72)}
_BESIDE = {
    "Opening": "Opening",
    "Saving": "Saving",
    "Recovery: writing": "Saving",
    "Recovery: restoring": "Opening",
}


def rows(inputs: Inputs) -> Iterator[Row]:
    source = stage.source(inputs)
    for name, shape in _TEXTS.items():
        ours, theirs = measure_all(_editor, source, *shape), measure_all(_bare, source, *shape)
        for feature, baseline in _BESIDE.items():
            target = Target(ratio=2) if feature == "Opening" and shape[0] == LARGE else Target()
            yield Row(
                feature,
                "window",
                name,
                ours[feature],
                f"{BARE}, {baseline.lower()}",
                theirs[baseline],
                target,
            )
    for size in (SMALL, MEGABYTE):
        ours, theirs = (measure_all(side, source, size) for side in (_export, _export_bare))
        yield Row("Printing to PDF", "window", stage.SIZE_NAMES[size], ours[""], BARE, theirs[""])


def _editor(source: Path, size: int, width: int) -> dict[str, Result]:
    from editor.documents import session

    path, window = stage.file_of(stage.prose(source, size, width)), stage.editor()
    if size > SMALL:  # The small file's row shows what the first opening costs.
        window.files.open(stage.file_of("A café", "first.txt"))
        wait(0.2)
    results = {"Opening": timed(partial(window.files.open, path))}
    document = window.tabs.current

    def copy_for_recovery() -> None:
        window.page.insertPlainText("Unsaved. ")
        document.recovery.flush()

    results["Recovery: writing"] = timed(copy_for_recovery)
    results["Saving"] = timed(partial(stage.press, window.page, "Ctrl+S"), lambda: not document.unsaved)
    copy_for_recovery()
    document.recovery.close(keep=True)
    window.tabs.remove(document)
    results["Recovery: restoring"] = timed(
        partial(session.restore, window.tabs, window.notices, window.settings)
    )
    assert window.tabs.current.unsaved
    return results


def _bare(source: Path, size: int, width: int) -> dict[str, Result]:
    path, page = stage.file_of(stage.prose(source, size, width)), stage.bare()

    def save() -> None:
        file = QSaveFile(str(path))
        file.open(QIODevice.OpenModeFlag.WriteOnly)
        file.write(page.toPlainText().encode())
        file.commit()

    opening = timed(lambda: page.setPlainText(path.read_text(encoding="utf-8")))
    return {"Opening": Result(opening.value), "Saving": Result(timed(save).value)}


def _export(source: Path, size: int) -> dict[str, Result]:
    window, path = stage.editor(), stage.file_of(stage.prose(source, size))
    window.files.open(path)
    pdf = path.with_suffix(".pdf")
    return {"": timed(partial(window.printing.export, window.tabs.current, pdf), pdf.exists)}


def _export_bare(source: Path, size: int) -> dict[str, Result]:
    page, pdf = stage.bare(stage.prose(source, size)), Path(os.environ["FOREWORD_HOME"], "text.pdf")
    return {"": Result(timed(lambda: page.print_(QPdfWriter(str(pdf)))).value)}
