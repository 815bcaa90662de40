"""The one kind of question that interrupts the writer."""

import html
from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget


def confirm(parent: QWidget, question: str, detail: str = "", *, danger: str) -> bool:
    """Whether the writer chooses the button that is labelled `danger`."""
    return bool(ask(parent, question, detail, {True: danger}, danger=True))


def ask[T](
    parent: QWidget, question: str, detail: str, labels: Mapping[T, str], danger: T | None = None
) -> T | None:
    """The answer whose label is chosen, or None for Cancel. Enter never chooses the `danger`."""
    box = QMessageBox(parent)
    box.setWindowTitle("Foreword")
    box.setTextFormat(Qt.TextFormat.RichText)
    box.setText(f"<b>{html.escape(question)}</b>")
    box.setInformativeText(f"<p>{html.escape(detail)}</p>" if detail else "")
    safe = [answer for answer in labels if answer != danger]
    buttons = {box.addButton(labels[answer], QMessageBox.ButtonRole.AcceptRole): answer for answer in safe}
    cancel = box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(next(iter(buttons), cancel))
    if danger is not None:
        buttons[box.addButton(labels[danger], QMessageBox.ButtonRole.DestructiveRole)] = danger
    box.exec()
    box.deleteLater()
    return next((answer for button, answer in buttons.items() if button is box.clickedButton()), None)
