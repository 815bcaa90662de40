"""Learning's place in the window: its menu, the pause button, and the chips' context menu."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from editor.background.job import Job
from editor.frame.frame import Frame
from editor.learning.keeping import Keeping
from editor.learning.personal import Personal
from editor.suggestions.chip import Chip
from editor.widgets.choosers import choose_texts
from editor.widgets.menus import add, add_choice, literal, popup_menu, quoted, submenu

if TYPE_CHECKING:
    from editor.learning.my_words.dialog import MyWordsDialog
    from predictor.personal.my_words import MyWords, Topic

_PAUSE_LOOK = """
QToolButton {
    color: palette(placeholder-text); border: 1px solid transparent; border-radius: 5px;
    padding: 0 6px; margin-bottom: 4px;
}
QToolButton:checked { color: palette(highlighted-text); background: palette(highlight); }
QToolButton:focus { border-color: palette(text); }
"""


class Learning(QObject):
    files_reported = Signal(str)
    """How learning from files is going."""

    def __init__(self, window: Frame) -> None:
        super().__init__(window)
        self._window = window
        self.personal = personal = Personal(window.engine, window.notices)
        self.keeping = Keeping(window.tabs, window.engine, window.suggestions, personal)
        self.job = Job(window.notices)
        self.dialog: MyWordsDialog | None = None
        self.pause_button = QToolButton()
        self.pause_button.setCheckable(True)
        self.pause_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.pause_button.setStyleSheet(_PAUSE_LOOK)
        self.pause_button.clicked.connect(self._toggle_pause)
        window.status.addPermanentWidget(self.pause_button)

        menu = window.menus["Learning"]
        add(menu, "My &Words…", self.show_my_words, "Ctrl+Shift+M")
        add(menu, "&Snippets…", partial(self.show_my_words, "Snippets"))
        submenu(menu, "&Topics", self._fill_topics)
        menu.addSeparator()
        add(menu, "Learn from &Files…", lambda: self.learn_from_files(window))
        self._pause = add(menu, "&Pause Learning", self._toggle_pause, "Ctrl+Shift+L")
        self._pause.setCheckable(True)

        self._show_pause()
        personal.state_changed.connect(self._show_pause)
        personal.changed.connect(window.suggestions.refresh_soon)
        window.activated.connect(personal.catch_up)
        window.suggestions.offered.connect(personal.check_store)
        window.chips.installEventFilter(self)
        window.engine.closing.connect(self.job.stop)
        self.job.succeeded.connect(self._report_files)
        self.job.failed.connect(lambda reason: self._report_files(f"Learning from files stopped. {reason}"))
        self.job.cancelled.connect(partial(self._report_files, "Cancelled. What was learnt so far is kept."))

    def show_my_words(self, tab: str = "Words") -> MyWordsDialog:
        from editor.learning.my_words.dialog import MyWordsDialog  # Not needed to start.

        self.keeping.keep_so_far()
        self.dialog = self.dialog or MyWordsDialog(self, self._window)
        self.dialog.show_tab(tab)
        return self.dialog

    def learn_from_files(self, parent: QWidget, topic: str | None = None) -> None:
        if self.personal.paused:
            self._report("Learning is paused. Resume it to learn from files.")
        elif self.job.running:
            self._report("Other files are still being learnt. Wait for them, or cancel.")
        elif not self._window.engine.predictor:
            self._report("Learning from files needs a model, and none is in use.")
        elif files := choose_texts(parent, f"Texts About {topic}" if topic else "Texts That You Wrote"):
            self.start_learning(files, topic)

    def start_learning(self, files: list[str], topic: str | None = None) -> None:
        window = self._window
        request = {"files": files, "model": window.engine.in_use, "topic": topic}
        title = f"Learning the topic “{topic}”" if topic else "Learning from your files"
        title += f", in {window.page.language.name}…"
        window.notices.withdraw(self)
        self.files_reported.emit(title)
        self.job.start(title, "foreword", "--learn", given=json.dumps(request).encode())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A chip passes its right-click or Menu key on to the bar."""
        if not isinstance(event, QContextMenuEvent):
            return False
        chip = self._window.chips.childAt(event.pos())
        if isinstance(chip, Chip) and chip.word:
            menu = popup_menu(self._window)
            self._fill_chip_menu(menu, chip.word)
            menu.popup(event.globalPos())
        return True

    def _fill_chip_menu(self, menu: QMenu, suggestion: str) -> None:
        for trigger, text in self.personal.snippets.items():
            if text == suggestion:
                add(menu, f"&Edit the Snippet {quoted(trigger)}…", partial(self._edit_snippet, trigger))
                return
        words = list(dict.fromkeys(suggestion.split()))
        for word in words:
            part = menu if len(words) == 1 else menu.addMenu(word)
            add(part, f"&Forget {quoted(word)}", partial(self._forget, word))
            add(part, f"&Never Offer {quoted(word)}", partial(self._block, word))
        menu.addSeparator()
        add(menu, "My &Words…", self.show_my_words)

    def _edit_snippet(self, trigger: str) -> None:
        self.show_my_words("Snippets").snippets.select(trigger)

    def _forget(self, word: str) -> None:
        self.keeping.keep_so_far()  # Otherwise uses from before now would be learnt later.
        told = f"“{word}” is forgotten. The model or this document may still offer it."
        self._change(lambda words: words.forget(word), told)

    def _block(self, word: str) -> None:
        self._change(lambda words: words.block(word), f"“{word}” is blocked. My Words can allow it again.")

    def _change(self, job: Callable[[MyWords], None], told: str) -> None:
        self.personal.change(job, lambda _: self._window.status.tell(told))

    def _fill_topics(self, menu: QMenu) -> None:
        for topic in self.personal.topics:
            add_choice(menu, literal(topic.name), partial(self._switch_topic, topic), chosen=topic.active)
        menu.addSeparator()
        add(menu, "&Manage Topics…", partial(self.show_my_words, "Topics"))

    def _switch_topic(self, topic: Topic) -> None:
        self.personal.change(lambda words: words.switch_topic(topic.name, active=not topic.active))

    def _toggle_pause(self) -> None:
        self.personal.set_paused(not self.personal.paused)

    def _show_pause(self) -> None:
        paused, button = bool(self.personal.paused), self.pause_button
        if paused:
            self.job.cancel()
        button.setText("Learning is paused" if paused else "Learning is on")
        button.setToolTip("Resume learning" if paused else "Pause learning")
        button.setAccessibleDescription(button.toolTip())
        for control in (button, self._pause):
            control.setChecked(paused)
            control.setVisible(self.personal.paused is not None)

    def _report_files(self, outcome: str) -> None:
        self._report(f"{outcome} {self.job.notes}".strip())
        self.personal.catch_up()
        self.personal.learnt.emit()

    def _report(self, text: str) -> None:
        self._window.notices.post(text, about=self)
        self.files_reported.emit(text)
