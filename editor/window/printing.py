"""Printing and PDF export: black on white in the writer's font, whatever the theme and zoom."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QLocale
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPdfWriter, QTextCursor, QTextDocument
from PySide6.QtWidgets import QFileDialog

from editor.appearance.options import FONT_SIZE, LINE_SPACING
from editor.documents.document import Document
from editor.files import disk
from editor.files.limits import FileError
from editor.page.lines import selected_text
from editor.widgets.notices import Notices


def print_document(document: Document) -> None:
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter  # Looks for printers, which can be slow.

    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(document.name)
    dialog = QPrintDialog(printer, document.page)
    selection = selected_text(document.page.textCursor())
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintSelection, bool(selection))
    if dialog.exec():
        only_selection = printer.printRange() == QPrinter.PrintRange.Selection
        _render(document, selection if only_selection else document.page.lines.text(), printer)
    dialog.deleteLater()


def export_pdf(document: Document, notices: Notices) -> None:
    start = (document.path or Path.home() / document.name).with_suffix(".pdf")
    name, _ = QFileDialog.getSaveFileName(document.page, "Export as PDF", str(start), "PDF files (*.pdf)")
    if not name:
        return
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(document.name)
    metric = QLocale.system().measurementSystem() != QLocale.MeasurementSystem.ImperialUSSystem
    writer.setPageSize(QPageSize.PageSizeId.A4 if metric else QPageSize.PageSizeId.Letter)
    _render(document, document.page.lines.text(), writer)
    try:
        disk.write(Path(name), bytes(buffer.data().data()))
    except FileError as error:
        notices.post(f"“{Path(name).name}” was not saved. {error}")


def _render(document: Document, text: str, device: QPagedPaintDevice) -> None:
    settings, font = document.page.settings, document.page.font()
    font.setPointSizeF(settings[FONT_SIZE])
    copy = QTextDocument()
    copy.setDefaultFont(font)
    cursor = QTextCursor(copy)
    spacing = cursor.blockFormat()
    spacing.setLineHeight(settings[LINE_SPACING], spacing.LineHeightTypes.ProportionalHeight.value)
    cursor.setBlockFormat(spacing)
    cursor.insertText(text)
    copy.print_(device)
    document.page.exported.emit(0, document.page.lines.size)
