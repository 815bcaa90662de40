"""The one kind of question that interrupts the writer."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from editor.widgets.plain import escaped


def ask(parent: QWidget, question: str, detail: str = "", *answers: str, danger: str = "") -> str:
    """The chosen answer, or an empty string for Cancel. Enter never chooses the `danger`."""
    from PySide6.QtWidgets import QMessageBox  # PySide sets up each class as it is imported.

    box = QMessageBox(parent)
    box.setWindowTitle("Foreword")
    box.setTextFormat(Qt.TextFormat.RichText)
    box.setText(f"<b>{escaped(question)}</b>")
    box.setInformativeText(f"<p>{escaped(detail)}</p>" if detail else "")
    buttons = {box.addButton(answer, QMessageBox.ButtonRole.AcceptRole): answer for answer in answers}
    cancel = box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(next(iter(buttons), cancel))
    if danger:
        buttons[box.addButton(danger, QMessageBox.ButtonRole.DestructiveRole)] = danger
    box.exec()
    box.deleteLater()
    return next((answer for button, answer in buttons.items() if button is box.clickedButton()), "")
