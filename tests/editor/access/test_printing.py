import pytest
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo


@pytest.fixture
def paper(writer, tmp_path, monkeypatch):
    """The file that the chosen printer writes, named after it."""
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Office"])
    monkeypatch.setattr(QPrinter, "printerName", lambda _: "Office")
    monkeypatch.setattr(
        QPrinter, "setPrinterName", lambda printer, name: printer.setOutputFileName(f"{tmp_path / name}.pdf")
    )
    monkeypatch.setattr(QPrintDialog, "exec", lambda _: pytest.fail("The system's dialog was opened."))
    writer.begin("A line on paper\n" * 150 + "|")
    return tmp_path / "Office.pdf"


def pages(writer, paper):
    writer.settle()
    return paper.read_bytes().count(b"/Type /Page\n")


def test_dwell_prints_chosen_pages(pointer, writer, paper):
    pointer.choose("File")
    pointer.in_dialog("Print…", "What to print", "Some pages", "Last page, more", "Print")
    assert pages(writer, paper) == 2


def test_switches_print_everything(switches, writer, paper):
    user = switches()
    for name in ("More", "Menus", "File"):
        user.choose(name)
    user.in_dialog("Print…", "Print")
    assert pages(writer, paper) > 2


def test_cancelling_prints_nothing(pointer, writer, paper):
    pointer.choose("File")
    pointer.in_dialog("Print…", "Cancel")
    writer.settle()
    assert not paper.exists()
