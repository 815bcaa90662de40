"""What the tabs of the My Words window share."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from editor.assist.learning.store_client import WordStoreClient
from editor.widgets.plain import plain_label
from predictor.personal.my_words import MyWords
from predictor.translation import tr


class Tab(QWidget):
    """A page of the My Words window, which reports what it did through `told`."""

    told = Signal(str)

    def __init__(self, store: WordStoreClient, introduction: str) -> None:
        super().__init__()
        self.store = store
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(24, 18, 24, 0)
        self.column.setSpacing(12)
        label = plain_label(introduction)
        label.setWordWrap(True)
        self.column.addWidget(label)

    def row(self) -> QHBoxLayout:
        row = QHBoxLayout()
        row.setSpacing(8)
        self.column.addLayout(row)
        return row

    def change[T](self, job: Callable[[MyWords], T], done: str) -> None:
        self.told.emit(tr("Working…"))
        self.store.change(job, lambda _: self.told.emit(done), self.told.emit)
