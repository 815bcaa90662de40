"""Learning's commands: its menu, the pause button, and the chips' context menu."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from editor.assist.host import Host
from editor.assist.learning.my_words.section import Section
from editor.assist.learning.store_client import WordStoreClient
from editor.assist.learning.trigger import LearnTrigger
from editor.assist.suggestions.chip import Chip
from editor.assist.suggestions.controller import Suggestions
from editor.background.job import Job
from editor.widgets.choosers import choose_texts
from editor.widgets.menus import add, add_choice, literal, popup_menu, quoted, submenu
from editor.widgets.notices import Actions
from predictor.editing.marks import without_mark
from predictor.personal.my_words import MyWords, Topic
from predictor.text.tokens import is_word
from predictor.translation import tr

if TYPE_CHECKING:
    from editor.assist.learning.my_words.dialog import MyWordsDialog

_PAUSE_LOOK = """
QToolButton {
    color: palette(placeholder-text); border: 1px solid transparent; border-radius: 5px;
    padding: 0 6px; margin-bottom: 4px;
}
QToolButton:checked { color: palette(highlighted-text); background: palette(highlight); }
QToolButton:focus { border-color: palette(text); }
"""


class Learning(QObject):
    """Joins the word store, the learn trigger and their commands."""

    files_reported = Signal(str)
    """How learning from files is going."""

    def __init__(self, host: Host, suggestions: Suggestions) -> None:
        super().__init__(host)
        self._host, self._bar = host, suggestions.bar
        self.store = store = WordStoreClient(host)
        self.trigger = LearnTrigger(host, suggestions, store)
        self.job = Job(host.notices)
        self.dialog: MyWordsDialog | None = None
        self.pause_button = QToolButton()
        """For the program to place."""
        self.pause_button.setCheckable(True)
        self.pause_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.pause_button.setStyleSheet(_PAUSE_LOOK)
        self.pause_button.clicked.connect(self._toggle_pause)
        menu = host.learning_menu
        add(menu, tr("My &Words…"), self.show_my_words, "Ctrl+Shift+M")
        add(menu, tr("&Snippets…"), partial(self.show_my_words, Section.SNIPPETS))
        submenu(menu, tr("&Topics"), self._fill_topics)
        menu.addSeparator()
        add(menu, tr("Learn from &Files…"), lambda: self.learn_from_files(host.window))
        self._pause = add(menu, tr("&Pause Learning"), self._toggle_pause, "Ctrl+Shift+L")
        self._pause.setCheckable(True)

        self._show_pause()
        store.state_changed.connect(self._show_pause)
        store.changed.connect(suggestions.refresh_soon)
        host.activated.connect(store.catch_up)
        suggestions.offered.connect(store.check_store)
        self._bar.installEventFilter(self)
        host.workers.closing.connect(self.job.stop)
        self.job.succeeded.connect(self._report_files)
        self.job.failed.connect(
            lambda reason: self._report_files(tr("Learning from files stopped. {reason}", reason=reason))
        )
        self.job.cancelled.connect(
            partial(self._report_files, tr("Cancelled. What was learnt so far is kept."))
        )

    def show_my_words(self, section: Section = Section.WORDS) -> MyWordsDialog:
        from editor.assist.learning.my_words.dialog import MyWordsDialog  # Not needed at start-up.

        self.trigger.keep_so_far()
        if self.dialog is None:
            self.dialog = MyWordsDialog(self._host, self.store, self.learn_from_files)
            self.dialog.erasing.connect(self.job.stop)
            self.dialog.erasing.connect(self.trigger.drop_all)
            self.files_reported.connect(self.dialog.tell)
        self.dialog.show_section(section)
        return self.dialog

    def learn_from_files(self, parent: QWidget, topic: str | None = None) -> None:
        if self.store.paused:
            resume = {tr("Resume Learning"): partial(self._resume_for_files, topic)}
            self._report(tr("Learning is paused. Resume it to learn from files."), resume)
        elif self.job.running:
            self._report(tr("Other files are still being learnt. Wait for them, or cancel."))
        elif not self._host.loader.predictor:
            self._report(tr("Learning from files needs a model, and none is in use."))
        elif files := choose_texts(
            parent, tr("Texts About {topic}", topic=topic) if topic else tr("Texts That You Wrote")
        ):
            self.start_learning(files, topic)

    def start_learning(self, files: list[str], topic: str | None = None) -> None:
        loader = self._host.loader
        request = {"files": files, "model": loader.in_use, "topic": topic, "neural": loader.twin_name}
        language = self._host.target.language.name
        title = tr("Learning from your files, in {language}…", language=language)
        if topic:
            title = tr("Learning the topic “{topic}”, in {language}…", topic=topic, language=language)
        self._host.notices.withdraw(self)
        self.files_reported.emit(title)
        self.job.start(title, "foreword", "--learn", request=request)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A chip passes its right-click or Menu key on to the bar."""
        if not isinstance(event, QContextMenuEvent):
            return False
        chip = self._bar.childAt(event.pos())
        if isinstance(chip, Chip) and chip.word:
            menu = popup_menu(self._host.window)
            self._fill_chip_menu(menu, chip.word)
            menu.popup(event.globalPos())
        return True

    def _fill_chip_menu(self, menu: QMenu, suggestion: str) -> None:
        for trigger, text in self.store.snippets.items():
            if text == suggestion:
                add(
                    menu,
                    tr("&Edit the Snippet {trigger}…", trigger=quoted(trigger)),
                    partial(self._edit_snippet, trigger),
                )
                return
        words = list(dict.fromkeys(filter(is_word, map(without_mark, suggestion.split()))))
        for word in words:
            part = menu if len(words) == 1 else menu.addMenu(word)
            add(part, tr("&Forget {word}", word=quoted(word)), partial(self._forget, word))
            add(part, tr("&Never Offer {word}", word=quoted(word)), partial(self._block, word))
        menu.addSeparator()
        add(menu, tr("My &Words…"), self.show_my_words)

    def _edit_snippet(self, trigger: str) -> None:
        self.show_my_words(Section.SNIPPETS).snippets.select(trigger)

    def _forget(self, word: str) -> None:
        self.trigger.keep_so_far()  # Otherwise uses from before now would be learnt later.
        told = tr("“{word}” is forgotten. The model or this document may still offer it.", word=word)
        self._change(lambda words: words.forget(word), told)

    def _block(self, word: str) -> None:
        self._change(
            lambda words: words.block(word),
            tr("“{word}” is blocked. My Words can allow it again.", word=word),
        )

    def _change(self, job: Callable[[MyWords], None], told: str) -> None:
        self.store.change(job, lambda _: self._host.told.emit(told))

    def _fill_topics(self, menu: QMenu) -> None:
        for topic in self.store.topics:
            add_choice(menu, literal(topic.name), partial(self._switch_topic, topic), chosen=topic.active)
        menu.addSeparator()
        add(menu, tr("&Manage Topics…"), partial(self.show_my_words, Section.TOPICS))

    def _switch_topic(self, topic: Topic) -> None:
        self.store.change(lambda words: words.switch_topic(topic.name, active=not topic.active))

    def _toggle_pause(self) -> None:
        self.store.set_paused(not self.store.paused)

    def _show_pause(self) -> None:
        paused, button = bool(self.store.paused), self.pause_button
        if paused:
            self.job.cancel()
        button.setText(tr("Learning is paused") if paused else tr("Learning is on"))
        button.setToolTip(tr("Resume learning") if paused else tr("Pause learning"))
        button.setAccessibleDescription(button.toolTip())
        button.setChecked(paused)
        self._pause.setChecked(paused)
        is_known = self.store.paused is not None
        self._pause.setVisible(is_known)
        button.setVisible(is_known and not button.isWindow())  # A host need not place it.

    def _report_files(self, outcome: str) -> None:
        self._report(f"{outcome} {self.job.notes}".strip())
        self.store.catch_up()
        self.store.learnt.emit()

    def _resume_for_files(self, topic: str | None) -> None:
        self._host.notices.withdraw(self)
        self.store.set_paused(False)
        self.learn_from_files(self._host.window, topic)

    def _report(self, text: str, actions: Actions | None = None) -> None:
        self._host.notices.post(text, actions, about=self)
        self.files_reported.emit(text)
