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
from editor.documents.saving import first_words, may_replace
from editor.files import disk
from editor.files.batches import giving_way
from editor.files.endings import ending, with_ending
from editor.files.limits import FileError
from editor.files.losses import Loss
from editor.widgets.choosers import documents_folder
from editor.widgets.notices import Notices
from predictor.translation import tr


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
            self._notices.post(tr("No printer is set up. File > Export as PDF works without one."))
            return
        printer.setDocName(document.name)
        has_selection = document.page.textCursor().hasSelection()
        dialog: QDialog
        if uses_own:
            dialog = PrintDialog(printer, document.page.window(), has_selection=has_selection)
        else:
            dialog = QPrintDialog(printer, document.page.window())
            dialog.setOption(QPrintDialog.PrintDialogOption.PrintSelection, has_selection)
        if dialog.exec():
            only_selection = printer.printRange() == QPrinter.PrintRange.Selection
            copy = _Copy(document, document.page.selection() if only_selection else None)
            self._warn_of_margins(document)
            self._start(
                partial(copy.render, printer), tr("“{name}” has gone to the printer.", name=document.name)
            )
        dialog.deleteLater()

    def choose_and_export(self, document: Document) -> None:
        start = with_ending(document.path or documents_folder() / first_words(document), ".pdf")
        name, _ = QFileDialog.getSaveFileName(
            document.page, tr("Export as PDF"), str(start), tr("PDF files ({endings})", endings="*.pdf")
        )
        if not name:
            return
        path = Path(name)
        if not ending(path):  # Not every system's dialog adds one.
            path = with_ending(path, ".pdf")
            if disk.stamp(path) and not may_replace(document.page, path):
                return
        self.export(document, path)

    def export(self, document: Document, path: Path) -> None:
        self._warn_of_margins(document)
        self._start(partial(_Copy(document).export, path), tr("“{name}” is saved.", name=path.name))

    def _warn_of_margins(self, document: Document) -> None:
        if document.word_file and document.word_file.unshown[Loss.HEADER_OR_FOOTER]:
            self._notices.post(
                tr("The header and footer are left out. To have them, print from Word or LibreOffice.")
            )

    def _start(self, job: Callable[[], None], done: str) -> None:
        self._tell(tr("Laying out the pages…"))
        # Given `job`, this thread is the last to hold the printer, and so the one to free it.
        self._worker.submit(job, partial(self._finish, job, done), self._notices.post)

    def _finish(self, _job: object, done: str, _result: None) -> None:
        self._tell(done)


class _Copy:
    """All that printing needs of a document, for use on another thread."""

    def __init__(self, document: Document, selection: tuple[int, int] | None = None) -> None:
        page = document.page
        span = selection or (0, page.lines.size)
        self._title, self._lines = document.name, page.lines.lines_between(*span)
        self._html = page.formatting.for_paper(*span)
        self._font, self._spacing = QFont(page.font()), page.settings[LINE_SPACING]
        self._font.setPointSizeF(page.settings[FONT_SIZE])
        page.exported.emit(0, page.lines.size)

    def render(self, device: QPagedPaintDevice) -> None:
        QEventLoop()  # Gives this thread the event dispatcher that Qt's layout asks for.
        text = QTextDocument(undoRedoEnabled=False)
        text.setDefaultFont(self._font)
        if self._html:
            text.setDefaultStyleSheet(f"p, li {{ line-height: {self._spacing}% }} td {{ padding: 4px }}")
            text.setHtml(self._html())
        else:
            self._fill(text)
        text.print_(device)

    def _fill(self, text: QTextDocument) -> None:
        cursor = QTextCursor(text)
        spacing = cursor.blockFormat()
        spacing.setLineHeight(self._spacing, spacing.LineHeightTypes.ProportionalHeight.value)
        cursor.setBlockFormat(spacing)
        for number, line in enumerate(giving_way(self._lines)):
            cursor.insertText("\n" * (number > 0) + line)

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
            raise FileError(tr("“{name}” was not saved. {reason}", name=path.name, reason=error)) from None
