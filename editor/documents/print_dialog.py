"""A print dialog for dwell, switches and the on-screen keyboard, which cannot reach the system's."""

from PySide6.QtPrintSupport import QPrinter, QPrinterInfo
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QDialogButtonBox, QFormLayout, QSpinBox, QWidget

from predictor.translation import tr

_MOST_COPIES, _MOST_PAGES = 99, 9999


class PrintDialog(QDialog):
    """Sets up `printer` when it is accepted."""

    def __init__(self, printer: QPrinter, parent: QWidget, *, has_selection: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Print"))
        self._printer = printer
        self._names, self._range = QComboBox(), QComboBox()
        self._names.addItems(QPrinterInfo.availablePrinterNames())
        self._names.setCurrentText(printer.printerName())
        self._range.addItem(tr("Everything"), QPrinter.PrintRange.AllPages)
        if has_selection:
            self._range.addItem(tr("The selection"), QPrinter.PrintRange.Selection)
        self._range.addItem(tr("Some pages"), QPrinter.PrintRange.PageRange)
        self._first = QSpinBox(minimum=1, maximum=_MOST_PAGES)
        self._last = QSpinBox(minimum=1, maximum=_MOST_PAGES)
        self._first.valueChanged.connect(self._last.setMinimum)
        self._copies = QSpinBox(minimum=1, maximum=_MOST_COPIES)
        self._both_sides = QCheckBox(tr("On &both sides of the paper"))
        self._both_sides.setChecked(printer.duplex() != QPrinter.DuplexMode.DuplexNone)

        form = QFormLayout(self)
        form.setSpacing(12)
        for label, field in (
            (tr("P&rinter"), self._names),
            (tr("&What to print"), self._range),
            (tr("&First page"), self._first),
            (tr("&Last page"), self._last),
            (tr("C&opies"), self._copies),
        ):
            field.setAccessibleName(label.replace("&", ""))
            form.addRow(label, field)
        form.addRow("", self._both_sides)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(tr("&Print"), QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form.addRow(buttons)
        self._range.currentIndexChanged.connect(self._enable_pages)
        self._enable_pages()

    def accept(self) -> None:
        printer, duplex = self._printer, QPrinter.DuplexMode
        printer.setPrinterName(self._names.currentText())
        printer.setPrintRange(self._range.currentData())
        if self._first.isEnabled():
            printer.setFromTo(self._first.value(), self._last.value())
        printer.setCopyCount(self._copies.value())
        printer.setDuplex(duplex.DuplexLongSide if self._both_sides.isChecked() else duplex.DuplexNone)
        super().accept()

    def _enable_pages(self) -> None:
        for field in (self._first, self._last):
            field.setEnabled(self._range.currentData() == QPrinter.PrintRange.PageRange)
