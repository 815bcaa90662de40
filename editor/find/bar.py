"""The find and replace bar."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QLineEdit, QPushButton

from editor.documents.tabs import Tabs
from editor.files.limits import LONGEST_PARAGRAPH, FileError
from editor.find.finder import Finder
from editor.find.search import compile_query
from editor.page.lines import selected_text
from editor.widgets.plain import close_button, plain_label
from predictor.translation import tr, tr_plural

_LONGEST_QUERY = 1000


class FindBar(QFrame):
    def __init__(self, tabs: Tabs) -> None:
        super().__init__()
        self._tabs = tabs
        self._finder: Finder | None = None
        self._outcome = ""
        self.query, self.replacement = (
            _field(tr("Find"), _LONGEST_QUERY),
            _field(tr("Replace with"), LONGEST_PARAGRAPH),
        )
        self.match_case, self.whole_words = QCheckBox(tr("Match &case")), QCheckBox(tr("&Whole words"))
        self.result = plain_label()
        self.result.setMinimumWidth(self.fontMetrics().horizontalAdvance("0,000 matches "))
        close = close_button(tr("Close the find bar"))
        close.clicked.connect(self.dismiss)
        finding = [
            self.query,
            _button(tr("&Previous"), self.find_previous),
            _button(tr("&Next"), self.find_next),
        ]
        self._replacing = [
            self.replacement,
            _button(tr("&Replace"), self.replace),
            _button(tr("Replace &All"), self.replace_all),
        ]
        grid = QGridLayout(self)
        grid.setContentsMargins(16, 8, 10, 8)
        grid.setHorizontalSpacing(10)
        grid.setColumnStretch(0, 1)
        rows = ([*finding, self.match_case, self.whole_words, self.result, close], self._replacing)
        for row, widgets in enumerate(rows):
            for column, widget in enumerate(widgets):
                grid.addWidget(widget, row, column)
        self.setTabOrder(self.query, self.replacement)
        self._typing = QTimer(self, singleShot=True, interval=120)
        self._typing.timeout.connect(self._search_in_place)
        for signal in (self.query.textEdited, self.match_case.toggled, self.whole_words.toggled):
            signal.connect(lambda: self._typing.start())
        tabs.switched.connect(self._restart)
        self.hide()

    def open(self, *, replacing: bool = False) -> None:
        selection = selected_text(self._tabs.current.page.textCursor())
        if selection and "\n" not in selection:
            self.query.setText(selection)
        for widget in self._replacing:
            widget.setVisible(replacing)
        self.show()
        self._restart()
        self.query.setFocus()
        self.query.selectAll()

    def dismiss(self) -> None:
        self._typing.stop()
        self.hide()
        self._restart()
        self._tabs.current.page.setFocus()

    def find_next(self) -> None:
        if finder := self._ready():
            finder.find()

    def find_previous(self) -> None:
        if finder := self._ready():
            finder.find(backward=True)

    def replace(self) -> None:
        if finder := self._ready():
            finder.replace(self.replacement.text())

    def replace_all(self) -> None:
        if finder := self._ready():
            try:
                count = finder.replace_all(self.replacement.text())
            except FileError:
                self.result.setText(tr("The text would be too long"))
                return
            self.result.setText(tr_plural("{count:,} replaced", "{count:,} replaced", count))
            self._outcome = self.result.text() if count else ""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif isinstance(button := self.focusWidget(), QPushButton):
            button.click()
        elif self.replacement.hasFocus():
            self.replace()
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.find_previous()
        else:
            self.find_next()

    def _ready(self) -> Finder | None:
        if self.isHidden():
            self.show() if self.query.text() else self.open()
        if self._typing.isActive() or self._finder is None:
            self._restart()
        return self._finder

    def _search_in_place(self) -> None:
        self._restart()
        if self._finder:
            self._finder.find(stay=True)

    def _restart(self) -> None:
        self._typing.stop()
        if self._finder:
            self._finder.close()
        self._finder, self._outcome = None, ""
        self.result.clear()
        if self.query.text() and not self.isHidden():
            case, whole = self.match_case.isChecked(), self.whole_words.isChecked()
            self._finder = Finder(
                self._tabs.current.page, compile_query(self.query.text(), match_case=case, whole_words=whole)
            )
            self._finder.counted.connect(self._show_count)

    def _show_count(self, count: int) -> None:
        found = tr_plural("{count:,} match", "{count:,} matches", count) if count else tr("No matches")
        self.result.setText(self._outcome or found)
        self._outcome = ""


def _field(name: str, longest: int) -> QLineEdit:
    field = QLineEdit(placeholderText=name, maxLength=longest)
    field.setAcceptDrops(False)  # A word that was dragged here would be taken out of the text.
    field.setObjectName("field")
    field.setAccessibleName(name)
    return field


def _button(name: str, action: Callable[[], None]) -> QPushButton:
    button = QPushButton(name)
    button.clicked.connect(action)
    return button
