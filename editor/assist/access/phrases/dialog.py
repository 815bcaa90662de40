"""The Phrases window. All of it is plain buttons in rows, so that dwell and scanning reach each one."""

from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from editor.appearance.fitting import LONGEST_LABEL, fit_text
from editor.assist.access.modes import Access
from editor.assist.access.options import SCANNED_FIRST, WRITE_PHRASES
from editor.assist.access.phrases import bank
from editor.assist.access.phrases.bank import Category
from editor.assist.access.phrases.editing import CategoryEditor
from editor.assist.access.speech.passages import last_sentence
from editor.assist.access.speech.speaker import speak
from editor.background.waiting import on_a_thread
from editor.files.limits import FileError
from editor.widgets.menus import literal
from editor.widgets.plain import button, plain_label
from predictor.editing.edits import Edit
from predictor.translation import tr

_CATEGORY_COLUMNS, _PHRASE_COLUMNS = 4, 3
_PHRASE_SCALE = 1.25


class PhraseButton(QPushButton):
    """Its text wraps, as that of an ordinary button does not."""

    def __init__(self, phrase: str) -> None:
        super().__init__(autoDefault=False)
        self.setAccessibleName(phrase)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, 4 * self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        font, area = self.font(), self.rect().adjusted(8, 2, -8, -2)
        font.setPointSizeF(font.pointSizeF() * _PHRASE_SCALE)
        with QPainter(self) as painter:
            fit_text(self.accessibleName()[:LONGEST_LABEL], font, area.size()).draw(painter, QRectF(area))


class PhrasesDialog(QDialog):
    def __init__(self, access: Access) -> None:
        super().__init__(access.host.window)
        self.setWindowTitle(tr("Phrases"))
        self._access, self._host = access, access.host
        self._code, self._chosen = "", 0
        self._is_editable = False
        self._categories: list[Category] = []
        self._area = QScrollArea(widgetResizable=True)
        self._area.setFrameShape(QFrame.Shape.NoFrame)
        self._area.setAccessibleName(tr("Phrases"))
        self.message = plain_label()
        self.message.setWordWrap(True)
        settings = self._host.settings
        write = QCheckBox(tr("Also &write the phrase in my text"))
        write.setChecked(settings[WRITE_PHRASES])
        write.toggled.connect(partial(settings.__setitem__, WRITE_PHRASES))
        row = QHBoxLayout()
        self._add = button(row, tr("&Add My Last Sentence"), self._add_sentence)
        self._change = button(row, tr("&Edit…"), lambda: self._edit(self._chosen))
        self._new = button(row, tr("&New Category…"), lambda: self._edit(len(self._categories)))
        row.addStretch()
        close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        close.rejected.connect(self.reject)
        close.button(QDialogButtonBox.StandardButton.Close).setAutoDefault(False)
        row.addWidget(close)
        column = QVBoxLayout(self)
        column.setSpacing(10)
        column.setContentsMargins(16, 16, 16, 16)
        column.addWidget(self._area, stretch=1)
        column.addWidget(self.message)
        column.addWidget(write)
        column.addLayout(row)
        self.ensurePolished()
        self.resize(
            (QSize(44, 34) * self.message.fontMetrics().height()).boundedTo(self.screen().availableSize())
        )
        access.suggestions.offered.connect(self._follow_language)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._load()

    def _follow_language(self) -> None:
        is_editing = any(editor.isVisible() for editor in self.findChildren(CategoryEditor))
        if self.isVisible() and not is_editing and self._host.target.language.code != self._code:
            self._load()

    def _load(self) -> None:
        self._code, problem = self._host.target.language.code, ""
        try:
            self._categories = bank.load(self._code)
        except FileError as error:  # The writer must still be able to speak.
            self._categories = bank.starting_phrases(self._code)
            problem = tr("{problem} These are the starting phrases.", problem=error)
        self._is_editable = not problem
        self._show_category(self._chosen)
        self.message.setText(problem or tr("Choose a phrase to say it aloud."))

    def _show_category(self, chosen: int, _checked: bool = False) -> None:
        self._chosen = chosen = max(0, min(chosen, len(self._categories) - 1))
        names, phrases = QGridLayout(), QGridLayout()
        page = QWidget()
        page.setProperty(SCANNED_FIRST, True)
        column = QVBoxLayout(page)
        column.setSpacing(16)
        column.setContentsMargins(4, 4, 4, 4)
        for grid, columns in ((names, _CATEGORY_COLUMNS), (phrases, _PHRASE_COLUMNS)):
            column.addLayout(grid)
            grid.setSpacing(8)
            for number in range(columns):
                grid.setColumnStretch(number, 1)
        column.addStretch()
        for number, category in enumerate(self._categories):
            name = QPushButton(literal(category.name), autoDefault=False)
            name.setCheckable(True)
            name.setChecked(number == chosen)
            name.setMinimumSize(1, 40)
            name.setObjectName("category")
            name.clicked.connect(partial(self._show_category, number))
            names.addWidget(name, *divmod(number, _CATEGORY_COLUMNS))
            if number == chosen:
                page.setFocusProxy(name)
        for number, phrase in enumerate(self._categories[chosen].phrases if self._categories else []):
            choice = PhraseButton(phrase)
            choice.clicked.connect(partial(self._say, phrase))
            phrases.addWidget(choice, *divmod(number, _PHRASE_COLUMNS))
        if old := self._area.takeWidget():
            old.deleteLater()  # One of its buttons is still in its click.
        self._area.setWidget(page)
        page.setFocus()
        self._new.setEnabled(self._is_editable)
        for control in (self._add, self._change):
            control.setEnabled(self._is_editable and bool(self._categories))

    def _say(self, phrase: str, _checked: bool = False) -> None:
        target = self._host.target
        if self._host.settings[WRITE_PHRASES] and not (target.secret or target.busy or target.has_selection):
            gap = " " if target.caret().before[-1:].strip() else ""
            target.apply(Edit(f"{gap}{phrase} ", automatic_space=True))
        speak(self._access, phrase)  # After the edit, which would cut it off.
        self.message.setText(phrase[:LONGEST_LABEL])

    def _add_sentence(self) -> None:
        target, category = self._host.target, self._categories[self._chosen]
        sentence = last_sentence(target.caret().before.rstrip(), target.language)
        if not sentence:
            self.message.setText(tr("Write a sentence first, and then add it here."))
            return
        try:
            phrases = list(dict.fromkeys([*category.phrases, sentence]))
            self._keep(self._chosen, Category(category.name, phrases))
        except FileError as error:
            self.message.setText(tr("The phrases were not saved. {reason}", reason=error))

    def _edit(self, index: int) -> None:
        category = self._categories[index] if index < len(self._categories) else Category("", [])
        CategoryEditor(self, category, partial(self._keep, index)).open()

    def _keep(self, index: int, category: Category | None) -> None:
        changed = list(self._categories)
        changed[index : index + 1] = [category] if category else []
        on_a_thread(partial(bank.save, self._code, changed))
        self._categories = changed
        self._show_category(index)
        self.message.setText(tr("Your phrases are saved."))
