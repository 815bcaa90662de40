"""The Snippets tab: short triggers, and the text that each offers."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QPlainTextEdit, QVBoxLayout

from editor.assist.learning.my_words.tab import Tab
from editor.assist.learning.store_client import WordStoreClient
from editor.widgets.plain import button
from editor.widgets.questions import confirm
from predictor.personal.my_words import MyWords
from predictor.text.words import straighten
from predictor.translation import tr

_INTRODUCTION = tr("Type a snippet’s trigger, and the best chip offers its whole text.")


class SnippetsTab(Tab):
    def __init__(self, store: WordStoreClient) -> None:
        super().__init__(store, _INTRODUCTION)
        self._editing = ""
        self._saved = ("", "")
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Snippets"))
        self.trigger = QLineEdit(placeholderText=tr("Trigger, such as addr"))
        self.trigger.setObjectName("field")
        self.trigger.setAccessibleName(tr("Trigger"))
        self.text = QPlainTextEdit(
            placeholderText=tr("Text, on as many lines as you like"), tabChangesFocus=True
        )
        self.text.setAccessibleName(tr("Snippet text"))
        fields = QVBoxLayout()
        fields.addWidget(self.trigger)
        fields.addWidget(self.text)
        middle = self.row()
        middle.addWidget(self.list, stretch=1)
        middle.addLayout(fields, stretch=3)
        row = self.row()
        button(row, tr("&New"), lambda: self.select(""))
        self._delete_button = button(row, tr("&Delete…"), self._delete)
        row.addStretch()
        self._save_button = button(row, tr("&Save Snippet"), self._save)
        self.list.currentTextChanged.connect(self.select)
        self.trigger.textChanged.connect(self._enable)
        self.text.textChanged.connect(self._enable)
        store.state_changed.connect(self._show_list)
        self.setFocusProxy(self.trigger)
        self._show_list()

    def select(self, trigger: str) -> None:
        """Shows a snippet for editing, or empty fields for a new one."""
        if self.may_leave():
            self._edit(trigger, self.store.snippets.get(trigger, ""))
            if not trigger:
                self.trigger.setFocus()
        self._show_list()

    def may_leave(self) -> bool:
        if self._draft() == self._saved:
            return True
        if not confirm(
            self, tr("This snippet is not saved."), tr("Cancel goes back to it."), danger=tr("Discard")
        ):
            return False
        self._edit(*self._saved)
        return True

    def _draft(self) -> tuple[str, str]:
        text = self.text.document().toRawText().replace("\N{PARAGRAPH SEPARATOR}", "\n")
        return straighten(self.trigger.text().strip()), text

    def _edit(self, trigger: str, text: str) -> None:
        self.trigger.setText(trigger)
        self.text.setPlainText(text)
        self._settle(self._draft())

    def _settle(self, snippet: tuple[str, str]) -> None:
        self._editing, self._saved = snippet[0], snippet
        self._enable()

    def _show_list(self) -> None:
        triggers = list(self.store.snippets)
        with QSignalBlocker(self.list):
            if triggers != [self.list.item(row).text() for row in range(self.list.count())]:
                self.list.clear()
                self.list.addItems(triggers)
            found = self.list.findItems(self._editing, Qt.MatchFlag.MatchFixedString)
            self.list.setCurrentRow(self.list.row(found[0]) if found else -1)
        self._enable()

    def _enable(self) -> None:
        self._delete_button.setEnabled(bool(self._editing))
        self._save_button.setEnabled(self._draft() != self._saved)

    def _save(self) -> None:
        (trigger, text), old = self._draft(), self._editing
        is_renamed = trigger.lower() != old.lower()
        is_taken = is_renamed and trigger.lower() in map(str.lower, self.store.snippets)
        if is_taken and not confirm(
            self, tr("There is already a snippet “{trigger}”.", trigger=trigger), danger=tr("Replace")
        ):
            return

        def save(mine: MyWords) -> None:
            mine.set_snippet(trigger, text)
            if old and is_renamed:
                mine.delete_snippet(old)

        def finish(_: None) -> None:
            self._settle((trigger, text))
            self.told.emit(tr("Saved. Type “{trigger}” to use it.", trigger=trigger))

        self.store.change(save, finish, self.told.emit)

    def _delete(self) -> None:
        trigger = self._editing
        if confirm(self, tr("Delete the snippet “{trigger}”?", trigger=trigger), danger=tr("Delete")):
            self._edit("", "")
            self.change(lambda mine: mine.delete_snippet(trigger), tr("Deleted “{name}”.", name=trigger))
