"""The window itself, with the commands that concern the whole store: import, export and erase."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QHBoxLayout, QTabWidget, QVBoxLayout

from editor.background.waiting import attend_to_window
from editor.files import disk
from editor.files.endings import ending, with_ending
from editor.files.limits import FileError
from editor.frame.frame import Frame
from editor.learning.my_words.snippets import SnippetsTab
from editor.learning.my_words.topics import TopicsTab
from editor.learning.my_words.words import WordsTab
from editor.widgets.plain import button, plain_label
from editor.widgets.questions import ask
from predictor.personal.my_words import MyWords

if TYPE_CHECKING:
    from editor.learning.commands import Learning

_EVERYTHING, _LIST = "Everything (*.json)", "A list of words (*.txt)"
_LIST_ENDINGS = (".txt", ".text", ".csv", ".tsv")


class MyWordsDialog(QDialog):
    def __init__(self, learning: Learning, window: Frame) -> None:
        super().__init__(window)
        self._learning, self._personal, self._engine = learning, learning.personal, window.engine
        self.words = WordsTab(self._personal)
        self.topics = TopicsTab(self._personal, learning.learn_from_files)
        self.snippets = SnippetsTab(self._personal)
        attend_to_window()
        self._by_name = {"Words": self.words, "Topics": self.topics, "Snippets": self.snippets}
        self._tabs = QTabWidget(documentMode=True)
        self._tabs.tabBar().setDrawBase(False)
        self._tabs.tabBar().setAccessibleName("Pages")
        for name, tab in self._by_name.items():
            self._tabs.addTab(tab, name)
            tab.told.connect(self._tell)
        self.message = plain_label()
        self.message.setWordWrap(True)
        self.message.setContentsMargins(24, 4, 24, 4)
        row = QHBoxLayout()
        row.setContentsMargins(24, 0, 24, 16)
        row.setSpacing(8)
        button(row, "&Import…", self._import)
        button(row, "E&xport…", self._export)
        button(row, "&Erase Everything…", self._erase)
        row.addStretch()
        button(row, "&Close", self.reject)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._tabs, stretch=1)
        column.addWidget(self.message)
        column.addLayout(row)
        self.resize(680, 580)
        for signal in (self._personal.changed, self._personal.learnt, self._engine.changed):
            signal.connect(self._reload)
        learning.files_reported.connect(self._tell)
        self._tabs.currentChanged.connect(self.message.clear)

    def show_tab(self, name: str) -> None:
        self._tabs.setCurrentWidget(self._by_name[name])
        self.message.clear()
        self.show()
        self.activateWindow()
        self._by_name[name].setFocus()
        self._reload()

    def reject(self) -> None:
        if self.snippets.may_leave():
            super().reject()

    def _reload(self) -> None:
        if self.isVisible():
            predictor = self._engine.predictor
            self.setWindowTitle(f"My Words in {predictor.language.name}" if predictor else "My Words")
            self.words.reload()

    def _tell(self, text: str) -> None:
        self.message.setText(text)
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def _import(self) -> None:
        kinds = "Exports and word lists (*.json *.txt *.csv *.tsv *.zip);;All files (*)"
        if name := QFileDialog.getOpenFileName(self, "Import Words", str(Path.home()), kinds)[0]:
            self._tell("Importing…")
            self._personal.change(partial(_import, Path(name)), self._tell, self._tell)

    def _export(self) -> None:
        start = str(Path.home() / "My words.json")
        name, kind = QFileDialog.getSaveFileName(self, "Export Words", start, f"{_EVERYTHING};;{_LIST}")
        if not name:
            return
        path = Path(name)
        as_list = kind == _LIST or ending(path) in _LIST_ENDINGS
        fitting = _LIST_ENDINGS if as_list else (".json",)
        if ending(path) not in fitting:
            path = with_ending(path, fitting[0])
            if disk.stamp(path):  # The dialog has not asked about replacing this one.
                self._tell(f"Nothing was exported. It needs the name “{path.name}”, which another file has.")
                return
        self._tell("Exporting…")
        self._personal.read(partial(_export, path, as_list=as_list), self._tell, self._tell)

    def _erase(self) -> None:
        detail = "All words, topics and snippets go, in every language. This cannot be undone."
        if ask(self, "Erase everything that Foreword has learnt?", detail, danger="Erase"):
            self._learning.job.stop()
            self._learning.keeping.drop_all()
            self.words.change(MyWords.erase, "Everything is erased.")


def _import(path: Path, mine: MyWords) -> str:
    from predictor.personal.importing import import_file  # Slow to load, so the worker does it.

    return import_file(mine, path)


def _export(path: Path, mine: MyWords, *, as_list: bool) -> str:
    from predictor.personal.exchange import exported

    data = exported(mine, as_list=as_list)
    try:
        disk.write(path, data, private=True)
    except FileError as error:
        raise FileError(f"“{path.name}” was not written. {error}") from error
    return f"Exported to “{path.name}”."
