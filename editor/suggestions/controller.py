"""Keeps the chips and ghost text in step with the page, and takes the suggestion that is chosen."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent

from editor.page.lines import units
from editor.page.page import Page
from editor.settings.store import Settings
from editor.suggestions.bar import ChipBar
from editor.suggestions.engine import Engine
from editor.suggestions.keys import slot_for
from editor.suggestions.options import CHIP_KEYS, GHOST_TEXT, SMART_SPACING
from predictor.editing.accepting import accept
from predictor.editing.edits import Caret
from predictor.editing.ghost import ghost_text, one_line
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
        self._ghost_dismissed = False
        # A paste or an undo sends several signals, which must change the chips only once.
        self._pending = QTimer(self, singleShot=True, interval=0)
        self._pending.timeout.connect(self.refresh)
        engine.changed.connect(self._refresh_soon)
        bar.rebuilt.connect(self._refresh_soon)
        bar.chosen.connect(self.take_slot)
        bar.installEventFilter(self)
        settings.changed.connect(self._refresh_soon)

    def attach(self, page: Page) -> None:
        if self.page:
            self.page.removeEventFilter(self)
            self.page.wrote.disconnect(self._follow_writing)
            self.page.moved.disconnect(self._refresh_soon)
        self.page, self.word_start = page, -1
        page.installEventFilter(self)
        page.wrote.connect(self._follow_writing)
        page.moved.connect(self._refresh_soon)
        self.refresh()

    def refresh(self) -> None:
        self._pending.stop()
        page, predictor = self.page, self._engine.predictor
        if page is None:
            return
        caret, ranked = page.caret(), []
        if predictor:
            page.language = predictor.language
            if not page.composing and not page.textCursor().hasSelection():
                ranked = predictor.suggest(caret.before, n=len(self._bar.chips), after=caret.after)
        self.offer(ranked, caret)

    def offer(self, ranked: list[str], caret: Caret) -> None:
        """Shows suggestions, best first, for the page's present caret."""
        page = self.page
        assert page is not None
        start = page.textCursor().position() - units(word_before(caret.before, page.language))
        same_word = start == self.word_start
        self.best, self.word_start = next(iter(ranked), ""), start
        slots = keep_slots(self._bar.words() if same_word else [], ranked, len(self._bar.chips))
        self._bar.offer(slots, self.best)
        self._ghost_dismissed &= same_word
        ghost = ""
        if self._settings[GHOST_TEXT] and not self._ghost_dismissed:
            ghost = ghost_text(caret, self.best, page.language, smart_spacing=self._settings[SMART_SPACING])
        page.ghost.display(ghost, one_line(self.best), ends_line=not caret.after.partition("\n")[0].strip())
        self.offered.emit()

    def take_slot(self, slot: int) -> None:
        self._catch_up()
        self.take(self._bar.chips[slot].word)

    def take(self, suggestion: str) -> None:
        """The one path by which a suggestion enters the text, however it was chosen."""
        page = self.page
        if page is None or not suggestion or page.composing or page.textCursor().hasSelection():
            return
        page.setFocus()
        self.word_start = -1
        page.write(
            accept(page.caret(), suggestion, page.language, smart_spacing=self._settings[SMART_SPACING])
        )
        self.accepted.emit(suggestion)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease or self.page is None:
            return False
        slot = slot_for(event, self._settings[CHIP_KEYS])
        is_chip_key = slot is not None and slot < len(self._bar.chips)
        if event.type() == QEvent.Type.ShortcutOverride:
            if is_chip_key:  # It wins over a menu shortcut on the same key.
                event.accept()
            return is_chip_key
        if slot is not None and is_chip_key:
            if not event.isAutoRepeat():  # A key that is held too long takes one word.
                self.take_slot(slot)
            return True
        return watched is self.page and self._ghost_key(self.page, event)

    def _ghost_key(self, page: Page, event: QKeyEvent) -> bool:
        if event.key() not in (Qt.Key.Key_Tab, Qt.Key.Key_Escape) or event.modifiers():
            return False
        self._catch_up()
        if not page.ghost.text:
            return False
        if event.key() == Qt.Key.Key_Escape:
            self._ghost_dismissed = True
            page.ghost.display("")
        elif not event.isAutoRepeat():
            self.take(self.best)
        return True

    def _follow_writing(self) -> None:
        self._ghost_dismissed = False
        self.refresh()

    def _refresh_soon(self) -> None:
        self._pending.start()

    def _catch_up(self) -> None:
        if self._pending.isActive():
            self.refresh()
