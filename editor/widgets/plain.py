"""Labels, tips and buttons in which a file name or a writer's text can never become markup."""

import html
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel, QPushButton, QToolButton


def plain_label(text: str = "") -> QLabel:
    return QLabel(text, textFormat=Qt.TextFormat.PlainText)


def plain_tip(text: str) -> str:
    return f"<p style='white-space: pre'>{html.escape(text)}</p>"


def button(row: QHBoxLayout, text: str, run: Callable[[], object]) -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.clicked.connect(lambda: run())
    row.addWidget(made)
    return made


def close_button(name: str) -> QToolButton:
    button = QToolButton()
    button.setObjectName("close")
    button.setText("×")
    button.setFixedSize(24, 24)
    button.setAccessibleName(name)
    button.setToolTip(name)
    return button
