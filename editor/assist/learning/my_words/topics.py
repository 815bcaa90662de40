"""The Topics tab: vocabularies learnt from reference texts, each switched on and off."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QInputDialog, QListWidget, QListWidgetItem, QWidget

from editor.assist.learning.my_words.tab import Tab
from editor.assist.learning.store_client import WordStoreClient
from editor.widgets.plain import button
from editor.widgets.questions import confirm
from predictor.errors import ForewordError
from predictor.personal.my_words import Topic, topic_name
from predictor.translation import tr, tr_plural

_INTRODUCTION = tr(
    "A topic is learnt from texts on one subject, such as course notes. "
    "Its words and phrases are offered while it is ticked."
)


class TopicsTab(Tab):
    def __init__(self, store: WordStoreClient, learn_from_files: Callable[[QWidget, str], None]) -> None:
        super().__init__(store, _INTRODUCTION)
        self._learn_from_files = learn_from_files
        self._topics: list[Topic] = []
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Topics"))
        self.column.addWidget(self.list, stretch=1)
        row = self.row()
        button(row, tr("&New Topic…"), self._create)
        self._for_one = [
            button(row, tr("&Add Files…"), lambda: self._learn(self._chosen())),
            button(row, tr("&Delete…"), self._delete),
        ]
        row.addStretch()
        self.list.itemChanged.connect(self._switch)
        self.list.currentRowChanged.connect(self._enable)
        store.state_changed.connect(self._show)
        self.setFocusProxy(self.list)
        self._show()
        self._enable()

    def _show(self) -> None:
        if self._topics == self.store.topics:
            return
        self._topics, row = self.store.topics, self.list.currentRow()
        with QSignalBlocker(self.list):
            self.list.clear()
            for topic in self._topics:
                item = QListWidgetItem(
                    tr_plural(
                        "{name}  ({count:,} word)", "{name}  ({count:,} words)", topic.words, name=topic.name
                    ),
                    self.list,
                )
                item.setCheckState(Qt.CheckState.Checked if topic.active else Qt.CheckState.Unchecked)
            self.list.setCurrentRow(min(row, len(self._topics) - 1))
        self._enable()

    def _enable(self) -> None:
        for control in self._for_one:
            control.setEnabled(self.list.currentRow() >= 0)

    def _chosen(self) -> str:
        return self._topics[self.list.currentRow()].name

    def _switch(self, item: QListWidgetItem) -> None:
        name, active = self._topics[self.list.row(item)].name, item.checkState() == Qt.CheckState.Checked
        done = tr("“{name}” is on.", name=name) if active else tr("“{name}” is off.", name=name)
        self.change(lambda mine: mine.switch_topic(name, active=active), done)

    def _create(self) -> None:
        name, agreed = QInputDialog.getText(self, tr("New Topic"), tr("Name it, and then choose its texts:"))
        if agreed:
            try:
                self._learn(topic_name(name))
            except ForewordError as error:
                self.told.emit(str(error))

    def _learn(self, name: str) -> None:
        self._learn_from_files(self, name)

    def _delete(self) -> None:
        name = self._chosen()
        if confirm(
            self,
            tr("Delete the topic “{name}”?", name=name),
            tr("Its files are not touched."),
            danger=tr("Delete"),
        ):
            self.change(lambda mine: mine.delete_topic(name), tr("Deleted “{name}”.", name=name))
