"""The My Words window, with the commands that concern the whole store: import, export and erase."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QHBoxLayout, QTabWidget, QVBoxLayout, QWidget

from editor.assist.host import Host
from editor.assist.learning.my_words.section import Section
from editor.assist.learning.my_words.snippets import SnippetsTab
from editor.assist.learning.my_words.topics import TopicsTab
from editor.assist.learning.my_words.words import WordsTab
from editor.assist.learning.store_client import WordStoreClient
from editor.background.waiting import attend_to_window
from editor.files import disk
from editor.files.endings import ending, with_ending
from editor.files.limits import FileError
from editor.widgets.choosers import documents_folder
from editor.widgets.plain import button, plain_label
from editor.widgets.questions import confirm
from predictor.personal.exchange import exported
from predictor.personal.importing import import_file
from predictor.personal.my_words import MyWords
from predictor.translation import tr

_EVERYTHING, _LIST = tr("Everything (*.json)"), tr("A list of words (*.txt)")
_LIST_ENDINGS = (".txt", ".text", ".csv", ".tsv")


class MyWordsDialog(QDialog):
    erasing = Signal()
    """Everything is about to be erased, so nothing on its way to the store may arrive."""

    def __init__(
        self, host: Host, store: WordStoreClient, learn_from_files: Callable[[QWidget, str], None]
    ) -> None:
        super().__init__(host.window)
        self._host, self._store = host, store
        self.words = WordsTab(self._store)
        self.topics = TopicsTab(self._store, learn_from_files)
        self.snippets = SnippetsTab(self._store)
        attend_to_window()
        self._sections = {
            Section.WORDS: self.words,
            Section.TOPICS: self.topics,
            Section.SNIPPETS: self.snippets,
        }
        self._tabs = QTabWidget(documentMode=True)
        self._tabs.tabBar().setDrawBase(False)
        self._tabs.tabBar().setAccessibleName(tr("Pages"))
        for title, tab in (
            (tr("Words"), self.words),
            (tr("Topics"), self.topics),
            (tr("Snippets"), self.snippets),
        ):
            self._tabs.addTab(tab, title)
            tab.told.connect(self.tell)
        self.message = plain_label()
        self.message.setWordWrap(True)
        self.message.setContentsMargins(24, 4, 24, 4)
        row = QHBoxLayout()
        row.setContentsMargins(24, 0, 24, 16)
        row.setSpacing(8)
        button(row, tr("&Import…"), self._import)
        button(row, tr("E&xport…"), self._export)
        button(row, tr("&Erase Everything…"), self._erase)
        row.addStretch()
        button(row, tr("&Close"), self.reject)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._tabs, stretch=1)
        column.addWidget(self.message)
        column.addLayout(row)
        self.resize(680, 580)
        for signal in (self._store.changed, self._store.learnt, host.loader.changed):
            signal.connect(self._reload)
        self._tabs.currentChanged.connect(self.message.clear)

    def show_section(self, section: Section) -> None:
        self._tabs.setCurrentWidget(self._sections[section])
        self.message.clear()
        self.show()
        self.activateWindow()
        self._sections[section].setFocus()
        self._reload()

    def reject(self) -> None:
        if self.snippets.may_leave():
            super().reject()

    def _reload(self) -> None:
        if self.isVisible():
            predictor = self._host.loader.predictor
            self.setWindowTitle(
                tr("My Words in {language}", language=predictor.language.name)
                if predictor
                else tr("My Words")
            )
            self.words.reload()

    def tell(self, text: str) -> None:
        self.message.setText(text)
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def _import(self) -> None:
        kinds = tr("Exports and word lists (*.json *.txt *.csv *.tsv *.zip);;All files (*)")
        if name := QFileDialog.getOpenFileName(self, tr("Import Words"), str(documents_folder()), kinds)[0]:
            self.tell(tr("Importing…"))
            self._store.change(lambda mine: import_file(mine, Path(name)), self.tell, self.tell)

    def _export(self) -> None:
        start = str(documents_folder() / tr("My words.json"))
        name, kind = QFileDialog.getSaveFileName(self, tr("Export Words"), start, f"{_EVERYTHING};;{_LIST}")
        if not name:
            return
        path = Path(name)
        as_list = kind == _LIST or ending(path) in _LIST_ENDINGS
        fitting = _LIST_ENDINGS if as_list else (".json",)
        if ending(path) not in fitting:
            path = with_ending(path, fitting[0])
            if disk.stamp(path):  # The dialog has not asked about replacing this one.
                self.tell(
                    tr(
                        "Nothing was exported. It needs the name “{name}”, which another file has.",
                        name=path.name,
                    )
                )
                return
        self.tell(tr("Exporting…"))
        self._store.read(partial(_export, path, as_list=as_list), self.tell, self.tell)

    def _erase(self) -> None:
        detail = tr(
            "All words, topics and snippets go, in every language, and so does the list of recent files."
            " This cannot be undone. Your documents, unsaved text and models that you built stay."
        )
        if confirm(self, tr("Erase everything that Foreword has learnt?"), detail, danger=tr("Erase")):
            self.erasing.emit()
            self.words.change(MyWords.erase, tr("Everything is erased."))
            self._host.erased.emit(self)


def _export(path: Path, mine: MyWords, *, as_list: bool) -> str:
    data = exported(mine, as_list=as_list)
    try:
        disk.write(path, data, private=True)
    except FileError as error:
        raise FileError(tr("“{name}” was not written. {reason}", name=path.name, reason=error)) from error
    return tr("Exported to “{name}”.", name=path.name)
