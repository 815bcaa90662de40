"""Printing and PDF export: black on white in the writer's font, whatever the theme and zoom."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QEventLoop, QIODevice, QLocale, Qt
from PySide6.QtGui import QFont, QPagedPaintDevice, QPageSize, QPdfWriter, QTextCursor, QTextDocument
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from editor.appearance.options import FONT_SIZE, LINE_SPACING
from editor.background.worker import Worker
from editor.documents.document import Document
from editor.documents.print_dialog import PrintDialog
from editor.files import disk
from editor.files.batches import giving_way
from editor.files.limits import FileError
from editor.page.lines import selected_text
from editor.widgets.notices import Notices


class Printing:
    """Pages are laid out on a worker, while the writer goes on."""

    def __init__(self, notices: Notices, tell: Callable[[str], None], worker: Worker) -> None:
        self._notices, self._tell, self._worker = notices, tell, worker

    def choose_and_print(self, document: Document) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        # The access modes ask for this, but on Windows and macOS Qt's print dialog is native regardless.
        uses_own = QApplication.testAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
        # Without a printer, only Linux's dialog opens.
        if (uses_own or sys.platform in ("win32", "darwin")) and not printer.printerName():
            self._notices.post("No printer is set up. File > Export as PDF works without one.")
            return
        printer.setDocName(document.name)
        selection = selected_text(document.page.textCursor())
        dialog: QDialog
        if uses_own:
            dialog = PrintDialog(printer, document.page.window(), has_selection=bool(selection))
        else:
            dialog = QPrintDialog(printer, document.page.window())
            dialog.setOption(QPrintDialog.PrintDialogOption.PrintSelection, bool(selection))
        if dialog.exec():
            only_selection = printer.printRange() == QPrinter.PrintRange.Selection
            copy = _Copy(document, selection.split("\n") if only_selection else document.page.lines.all)
            self._start(partial(copy.render, printer), f"“{document.name}” has gone to the printer.")
        dialog.deleteLater()

    def choose_and_export(self, document: Document) -> None:
        start = (document.path or Path.home() / document.name).with_suffix(".pdf")
        name, _ = QFileDialog.getSaveFileName(document.page, "Export as PDF", str(start), "PDF files (*.pdf)")
        if name:
            self.export(document, Path(name))

    def export(self, document: Document, path: Path) -> None:
        self._start(
            partial(_Copy(document, document.page.lines.all).export, path), f"“{path.name}” is saved."
        )

    def _start(self, job: Callable[[], None], done: str) -> None:
        self._tell("Laying out the pages…")
        # Given `job`, this thread is the last to hold the printer, and so the one to free it.
        self._worker.submit(job, partial(self._finish, job, done), self._notices.post)

    def _finish(self, _job: object, done: str, _result: None) -> None:
        self._tell(done)


class _Copy:
    """All that printing needs of a document, for use on another thread."""

    def __init__(self, document: Document, lines: list[str]) -> None:
        page = document.page
        self._title, self._lines = document.name, list(lines)
        self._font, self._spacing = QFont(page.font()), page.settings[LINE_SPACING]
        self._font.setPointSizeF(page.settings[FONT_SIZE])
        page.exported.emit(0, page.lines.size)

    def render(self, device: QPagedPaintDevice) -> None:
        QEventLoop()  # Gives this thread the event dispatcher that Qt's layout asks for.
        text = QTextDocument(undoRedoEnabled=False)
        text.setDefaultFont(self._font)
        cursor = QTextCursor(text)
        spacing = cursor.blockFormat()
        spacing.setLineHeight(self._spacing, spacing.LineHeightTypes.ProportionalHeight.value)
        cursor.setBlockFormat(spacing)
        for number, line in enumerate(giving_way(self._lines)):
            cursor.insertText("\n" * (number > 0) + line)
        text.print_(device)

    def export(self, path: Path) -> None:
        buffer = QBuffer()
        buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setTitle(self._title)
        metric = QLocale.system().measurementSystem() != QLocale.MeasurementSystem.ImperialUSSystem
        writer.setPageSize(QPageSize.PageSizeId.A4 if metric else QPageSize.PageSizeId.Letter)
        self.render(writer)
        try:
            disk.write(path, bytes(buffer.data().data()))
        except FileError as error:
            raise FileError(f"“{path.name}” was not saved. {error}") from None
