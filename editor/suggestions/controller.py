"""Keeps the chips and ghost text in step with the page, and takes the suggestion that is chosen."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent

from editor.page.lines import units
from editor.page.page import Page, typed_text
from editor.settings.store import Settings
from editor.suggestions.bar import ChipBar
from editor.suggestions.engine import Engine
from editor.suggestions.keys import slot_for
from editor.suggestions.options import CHIP_KEYS, GHOST_TEXT, SCHOOL, SMART_SPACING
from editor.suggestions.ranker import Ranker
from editor.widgets.key_repeats import KeyRepeats
from predictor.editing.accepting import accept
from predictor.editing.edits import Caret
from predictor.editing.ghost import ghost_text, next_word, one_line
from predictor.editing.slots import keep_slots
from predictor.text.words import word_before


class Suggestions(QObject):
    offered = Signal()
    accepted = Signal(str)

    def __init__(self, engine: Engine, bar: ChipBar, settings: Settings) -> None:
        super().__init__(bar)
        self._engine, self._bar, self._settings = engine, bar, settings
        self.page: Page | None = None
        self.best = ""
        self.word_start = -1
        """The position of the word that the chips would replace."""
        self.taken_from = ""
        """The suggestion that was last taken, whole or in part."""
        self.ranker = Ranker(engine, self)
        self.ranker.ranked.connect(self.offer)
        self._ghost_dismissed = False
        self._repeats = KeyRepeats()
        self._last_key_took = False
        # What is left of a phrase that is being taken word by word, and the position where it goes on.
        self._rest = (-1, "")
        # A paste or an undo sends several signals, which must change the chips only once.
        self._pending = QTimer(self, singleShot=True, interval=0)
        self._pending.timeout.connect(self.refresh)
        engine.changed.connect(self.refresh_soon)
        bar.rebuilt.connect(self.refresh_soon)
        bar.chosen.connect(self.take_slot)
        bar.installEventFilter(self)
        settings.changed.connect(self.refresh_soon)

    def attach(self, page: Page) -> None:
        if self.page:
            self.page.removeEventFilter(self)
            self.page.wrote.disconnect(self._follow_writing)
            self.page.moved.disconnect(self.refresh_soon)
        self.page, self.word_start, self._rest = page, -1, (-1, "")
        page.installEventFilter(self)
        page.wrote.connect(self._follow_writing)
        page.moved.connect(self.refresh_soon)
        self.refresh_soon()

    def refresh(self) -> None:
        self._pending.stop()
        page, predictor = self.page, self._engine.predictor
        if page is None or page.busy:
            return
        caret = page.caret()
        if predictor:
            page.language = predictor.language
            predictor.audience.school = self._settings[SCHOOL]
        if not predictor or page.composing or page.textCursor().hasSelection():
            self.ranker.cancel()
            self.offer([], caret)
            return
        self.ranker.request(caret, len(self._bar.chips))
        if self.ranker.waiting:
            # The chips stand until the answer comes, but the ghost text cannot be left behind the caret.
            typed = word_before(caret.before, page.language)
            goes_on = self._start_of(page, caret) == self.word_start and self.best.startswith(typed)
            self._show_ghost(page, caret, self.best if goes_on else "")

    def offer(self, ranked: list[str], caret: Caret) -> None:
        """Shows suggestions, best first, for the page's present caret."""
        page = self.page
        assert page is not None
        start = self._start_of(page, caret)
        position, rest = self._rest
        if ranked and position == page.textCursor().position():
            ranked = [rest, *(other for other in ranked if other != rest)]
        else:
            self._rest = (-1, "")
        same_word = start == self.word_start
        self.best, self.word_start = next(iter(ranked), ""), start
        slots = keep_slots(self._bar.words() if same_word else [], ranked, len(self._bar.chips))
        self._bar.offer(slots, self.best)
        self._ghost_dismissed &= same_word
        self._show_ghost(page, caret, self.best)
        self.offered.emit()

    def take_slot(self, slot: int) -> None:
        self._catch_up()
        if (page := self.page) and self.ranker.waiting:
            # A chip that has not seen the latest letters is taken only if it goes on from them.
            typed, word = word_before(page.caret().before, page.language), self._bar.chips[slot].word
            if not word or not word.casefold().startswith(typed.casefold()):
                self.ranker.settle()
        self.take(self._bar.chips[slot].word)

    def take_next_word(self) -> None:
        """Takes the first word of the best suggestion, and goes on offering the rest."""
        word, rest = next_word(self.best)
        self._take(word, self.best, rest)

    def take(self, suggestion: str) -> None:
        """The one path by which a suggestion enters the text, however it was chosen."""
        self._take(suggestion, suggestion, "")

    def _take(self, text: str, whole: str, rest: str) -> None:
        page = self.page
        if page is None or not text or page.busy or page.composing or page.textCursor().hasSelection():
            return
        page.setFocus()
        if whole != self._rest[1]:
            self.taken_from = whole
        caret, smart_spacing = page.caret(), self._settings[SMART_SPACING]
        edit = accept(caret, text, page.language, smart_spacing=smart_spacing)
        if rest and not edit.insert[-1].isspace():  # The next word must not take this one's place.
            edit = accept(caret, text + " ", page.language, smart_spacing=smart_spacing)
        end = self._start_of(page, caret) + units(edit.insert)
        self.word_start, self._rest = -1, (end if rest else -1, rest)
        page.write(edit)
        self.accepted.emit(text)

    def _start_of(self, page: Page, caret: Caret) -> int:
        return page.textCursor().position() - units(word_before(caret.before, page.language))

    def _show_ghost(self, page: Page, caret: Caret, suggestion: str) -> None:
        ghost, predictor = "", self._engine.predictor
        is_safe = predictor is not None and predictor.may_replace(caret.before, suggestion)
        if self._settings[GHOST_TEXT] and not self._ghost_dismissed and is_safe:
            ghost = ghost_text(caret, suggestion, page.language, smart_spacing=self._settings[SMART_SPACING])
            if self._rest == (page.textCursor().position(), suggestion):
                ghost = one_line(suggestion)  # It goes on at the start of a line too.
        page.ghost.display(ghost, one_line(suggestion), ends_line=not caret.after.partition("\n")[0].strip())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or self.page is None:
            return False
        is_repeat = self._repeats.is_repeat(event)
        if event.type() == QEvent.Type.KeyRelease:
            return False
        slot = slot_for(event, self._settings[CHIP_KEYS])
        is_chip_key = slot is not None and slot < len(self._bar.chips)
        if event.type() == QEvent.Type.ShortcutOverride:
            if is_chip_key:  # It wins over a menu shortcut on the same key.
                event.accept()
            return is_chip_key
        if is_repeat and self._last_key_took:  # A key that is held too long takes one word, and no more.
            return True
        self._last_key_took = False
        if slot is not None and is_chip_key:
            if not is_repeat:
                self.take_slot(slot)
            return True
        if watched is self._bar and typed_text(event).strip():  # The writer has gone back to typing.
            self.page.setFocus()
            self.page.keyPressEvent(event)
            return True
        return watched is self.page and not is_repeat and self._ghost_key(self.page, event)

    def _ghost_key(self, page: Page, event: QKeyEvent) -> bool:
        key, modifiers = event.key(), event.modifiers()
        one_word = (
            key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab) and modifiers == Qt.KeyboardModifier.ShiftModifier
        )
        if not one_word and (key not in (Qt.Key.Key_Tab, Qt.Key.Key_Escape) or modifiers):
            return False
        self._catch_up()
        if not page.ghost.text:
            self.ranker.settle()
        if not page.ghost.text:
            return False
        if key == Qt.Key.Key_Escape:
            self._ghost_dismissed = True
            page.ghost.display("")
        else:
            self._last_key_took = True
            self.take_next_word() if one_word else self.take(self.best)
        return True

    def _follow_writing(self) -> None:
        self._ghost_dismissed = False
        self.refresh()

    def refresh_soon(self) -> None:
        self.ranker.cancel()
        self._pending.start()

    def _catch_up(self) -> None:
        if self._pending.isActive():
            self.refresh()
        # The chips for an earlier word are never taken.
        page = self.page
        if page and self.ranker.waiting and self._start_of(page, page.caret()) != self.word_start:
            self.ranker.settle()
