"""The Words tab: search, add, approve, recase, block and forget."""

from functools import partial
from operator import itemgetter

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QInputDialog, QLineEdit

from editor.assist.learning.my_words.tab import Tab
from editor.assist.learning.my_words.table import STATE_NAMES, Row, WordTable
from editor.assist.learning.store_client import WordStoreClient
from editor.widgets.plain import button, plain_label
from editor.widgets.questions import confirm
from predictor.personal.my_words import MyWords
from predictor.text.words import fold
from predictor.translation import tr, tr_plural

_INTRODUCTION = tr(
    "Words that you typed and kept. One that looks misspelt is not offered until you approve it."
)


class WordsTab(Tab):
    def __init__(self, store: WordStoreClient) -> None:
        super().__init__(store, _INTRODUCTION)
        self._all: list[Row] = []
        self._searches = 0
        self.search = QLineEdit(placeholderText=tr("Search, or type a word to add"), clearButtonEnabled=True)
        self.search.setObjectName("field")
        self.search.setAccessibleName(tr("Search, or a word to add"))
        self.state = QComboBox()
        self.state.setAccessibleName(tr("Show"))
        self.state.addItem(tr("All words"))
        for state, name in STATE_NAMES.items():
            self.state.addItem(name, state)
        top = self.row()
        top.addWidget(self.search, stretch=1)
        self._add = button(top, tr("&Add"), self._add_word)
        top.addWidget(self.state)
        self.table = WordTable()
        self.column.addWidget(self.table, stretch=1)
        bottom = self.row()
        self._approve = button(bottom, tr("A&pprove"), self._approve_words)
        self._recase = button(bottom, tr("Change Ca&se…"), self._recase_word)
        self._block = button(bottom, tr("&Block"), self._block_words)
        self._forget = button(bottom, tr("&Forget"), self._forget_words)
        bottom.addStretch()
        self.total = plain_label(tr("Reading…"))
        bottom.addWidget(self.total)

        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._add.click)
        self.state.currentIndexChanged.connect(self._filter)
        self.table.horizontalHeader().sortIndicatorChanged.connect(self._filter)
        self.table.selectionModel().selectionChanged.connect(self._enable)
        delete = QShortcut(QKeySequence.StandardKey.Delete, self.table)
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        delete.activated.connect(self._forget.click)
        self.setFocusProxy(self.search)
        self._enable()

    def reload(self) -> None:
        self.store.read(_rows, self._adopt, self.told.emit)

    def _adopt(self, rows: list[Row]) -> None:
        self._all = rows
        self._filter()

    def _filter(self) -> None:
        self._searches += 1
        header = self.table.horizontalHeader()
        job = partial(
            _matching,
            self._all,
            self.search.text(),
            self.state.currentData(),
            header.sortIndicatorSection(),
            descending=header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder,
        )
        self.store.worker.hurry_up()
        self.store.worker.submit(job, partial(self._show, self._searches))
        self._enable()

    def _show(self, search: int, rows: list[Row]) -> None:
        if search == self._searches:
            self.table.show_rows(rows)
            total = len(self._all)
            share = tr_plural(
                "{shown:,} of {count:,} word", "{shown:,} of {count:,} words", total, shown=len(rows)
            )
            self.total.setText(share if len(rows) < total else _words(total))
            self._enable()

    def _enable(self) -> None:
        chosen = len(self.table.selected_words())
        self._add.setEnabled(bool(self.search.text().strip()))
        self._recase.setEnabled(chosen == 1)
        for control in (self._approve, self._block, self._forget):
            control.setEnabled(chosen > 0)

    def _chosen(self) -> tuple[list[str], str]:
        """The selected words, and what to call them."""
        words = self.table.selected_words()
        return words, f"“{words[0]}”" if len(words) == 1 else _words(len(words))

    def _add_word(self) -> None:
        word = self.search.text().strip()
        self.state.setCurrentIndex(0)
        self.change(lambda mine: mine.add(word), tr("Added “{word}”.", word=word))

    def _approve_words(self) -> None:
        words, name = self._chosen()
        self.change(lambda mine: mine.add(*words), tr("Approved {words}.", words=name))

    def _block_words(self) -> None:
        words, name = self._chosen()
        self.change(
            lambda mine: mine.block(*words), tr("Blocked {words}. Approve or Forget undoes that.", words=name)
        )

    def _forget_words(self) -> None:
        words, name = self._chosen()
        if len(words) == 1 or confirm(
            self, tr("Forget {words}?", words=name), tr("This cannot be undone."), danger=tr("Forget")
        ):
            self.change(lambda mine: mine.forget(*words), tr("Forgot {words}.", words=name))

    def _recase_word(self) -> None:
        (old,), _ = self._chosen()
        new, agreed = QInputDialog.getText(self, tr("Change Case"), tr("Offer the word as:"), text=old)
        if agreed and new.strip().lower() != old.lower():
            self.told.emit(tr("Only capitals can change. To respell a word, add the new and forget the old."))
        elif agreed:
            self.change(
                lambda mine: mine.change_case(new),
                tr("“{old}” is now offered as “{new}”.", old=old, new=new.strip()),
            )


def _words(count: int) -> str:
    return tr_plural("{count:,} word", "{count:,} words", count)


def _rows(mine: MyWords) -> list[Row]:
    return [(word, uses, state.name, fold(word)) for word, uses, state in mine.entries()]


def _matching(rows: list[Row], search: str, state: str | None, column: int, *, descending: bool) -> list[Row]:
    wanted = fold(search.strip())
    rows = [row for row in rows if wanted in row[3] and state in (None, row[2])]
    if column:
        return sorted(rows, key=itemgetter(column), reverse=descending)
    return rows[::-1] if descending else rows
