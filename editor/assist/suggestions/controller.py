"""Keeps the chips and ghost text in step with the target, and takes the suggestion that is chosen."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent

from editor.assist.host import Host
from editor.assist.suggestions.amender import Amender
from editor.assist.suggestions.bar import ChipBar
from editor.assist.suggestions.keys import continues_number, is_bare_digit, slot_for
from editor.assist.suggestions.options import CHIP_COUNT, CHIP_KEYS, GHOST_TEXT, SCHOOL, SMART_SPACING
from editor.assist.suggestions.scheduler import SuggestionScheduler
from editor.assist.text.positions import units
from editor.assist.text.target import TextTarget
from editor.widgets.key_repeats import KeyRepeats
from editor.widgets.typed_text import typed_text
from predictor.editing.accepting import accept
from predictor.editing.amendments import REACH
from predictor.editing.carrying import goes_on_from
from predictor.editing.edits import Caret
from predictor.editing.ghost import ARROW, ghost_text, next_word, one_line
from predictor.editing.slots import keep_slots
from predictor.text.words import word_before


class _Placed(NamedTuple):
    """A suggestion, and the position where it starts."""

    position: int = -1
    text: str = ""


class Suggestions(QObject):
    """Holds what is on offer. The bar and the target only show it."""

    offered = Signal()
    accepted = Signal(str)
    escaped = Signal()
    """Escape was pressed in the text or on the chips."""

    def __init__(self, host: Host, bar: ChipBar) -> None:
        super().__init__(bar)
        self.bar, self._loader, self._settings = bar, host.loader, host.settings
        self._target, self._languages = host.target, host.languages
        self.slots = [""] * self._settings[CHIP_COUNT]
        """The suggestion on each chip."""
        self.best = ""
        self.ghost = ""
        self.word_start = -1
        """The position of the word that the chips would replace."""
        self.taken_from = ""
        """The suggestion that was last taken, whole or in part."""
        self.preview: Callable[[str], bool] | None = None
        """Is given the word whose key was pressed. If it answers True, the word is not taken this time."""
        self.scheduler = SuggestionScheduler(host, self)
        self.scheduler.ranked.connect(self.offer)
        self._ghost_dismissed = self._ghost_ends_line = False
        self._repeats = KeyRepeats()
        self._last_key_took = self._after_escape = False
        self._rest = _Placed()
        """What is left of a phrase that is being taken word by word."""
        self._ghosted = _Placed()
        """What Tab takes. It is the best suggestion, or while that is awaited, the rest of the last one."""
        # The letter is painted first. And a paste or an undo sends several signals, for one change of chips.
        self._pending = QTimer(self, singleShot=True, interval=0)
        self._pending.timeout.connect(self._paint_and_refresh)
        host.target_opened.connect(partial(Amender, host))
        host.target_switched.connect(self._attach)
        host.loader.changed.connect(self.refresh_soon)
        host.settings.changed.connect(self.refresh_soon)
        host.settings.follow(lambda: host.loader.set_school(host.settings[SCHOOL]), SCHOOL)
        bar.rebuilt.connect(self._empty_slots)
        bar.chosen.connect(self.take_slot)
        bar.installEventFilter(self)

    @property
    def waiting(self) -> bool:
        """Whether the chips are still those for an earlier text."""
        return self._pending.isActive() or self.scheduler.waiting

    def refresh(self) -> None:
        self._languages.follow()
        self._pending.stop()
        target, predictor = self._target, self._loader.predictor
        if target.busy:
            return
        caret = target.caret()
        if predictor:
            target.language = predictor.language
        if not predictor or not self._can_write():
            self.scheduler.cancel()
            self.offer([], caret)
            return
        self.scheduler.request(caret, len(self.slots))

    def refresh_soon(self) -> None:
        self.scheduler.cancel()
        self._pending.start()

    def settle(self) -> None:
        """Brings the chips up to date now, without waiting for the neural model."""
        if self._pending.isActive():
            self.refresh()
        self.scheduler.settle()

    def offer(self, ranked: list[str], caret: Caret) -> None:
        """Shows suggestions, best first, for the target's present caret."""
        if ranked and self._rest.position == self._target.position:
            ranked = [self._rest.text, *(other for other in ranked if other != self._rest.text)]
        else:
            self._rest = _Placed()
        start = self._start_of_word(caret)
        same_word = start == self.word_start
        self.word_start = start
        self.best = ranked[0] if ranked else ""
        self.slots = keep_slots(self.slots if same_word else [], ranked, len(self.slots))
        self.bar.offer(self.slots, self.best)
        self._ghost_dismissed &= same_word
        self._show_ghost(caret, self.best)
        self.offered.emit()

    def take_slot(self, slot: int) -> None:
        self.take(self._fresh_chip(slot))

    def take(self, suggestion: str) -> None:
        self._take(suggestion, suggestion, "")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return isinstance(event, QKeyEvent) and self._filter_key(event, on_chips=True)

    def _paint_and_refresh(self) -> None:
        # On Windows, a timer that is due at once comes before the painting.
        QCoreApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
        self.refresh()

    def _fresh_chip(self, slot: int) -> str:
        """A chip that has not seen the latest keys stands only if it goes on from them."""
        if self._pending.isActive():
            self.refresh()
        if self.scheduler.waiting:
            caret, word = self._target.caret(), self.slots[slot]
            typed = word_before(caret.before, self._target.language)
            is_same_word = self._start_of_word(caret) == self.word_start
            if not (word and typed and is_same_word and goes_on_from(typed, word)):
                self.scheduler.settle()
        return self.slots[slot]

    def _attach(self, target: TextTarget) -> None:
        if self._target.key_filter:
            self._hide_ghost()
            self._target.key_filter = None
            self._target.wrote.disconnect(self._follow_writing)
            self._target.moved.disconnect(self._follow_move)
        self._target = target
        self.word_start, self._rest = -1, _Placed()
        target.key_filter = self._filter_key
        target.wrote.connect(self._follow_writing)
        target.moved.connect(self._follow_move)
        self.refresh_soon()

    def _can_write(self) -> bool:
        target = self._target
        return not (target.secret or target.busy or target.composing or target.has_selection)

    def _take(self, text: str, whole: str, rest: str) -> None:
        """The one path by which a suggestion enters the text, however it was chosen."""
        if not text or not self._can_write():
            return
        target = self._target
        target.take_focus()
        if whole != self._rest.text:
            self.taken_from = whole
        caret, smart_spacing = target.caret(), self._settings[SMART_SPACING]
        edit = accept(caret, text, target.language, smart_spacing=smart_spacing)
        if rest and not edit.insert[-1].isspace():  # The next word must not take this one's place.
            edit = accept(caret, text + " ", target.language, smart_spacing=smart_spacing)
        end = self._start_of_word(caret) + units(edit.insert)
        self._rest = _Placed(end, rest) if rest else _Placed()
        self.word_start = -1
        target.apply(edit)
        self.accepted.emit(text)

    def _start_of_word(self, caret: Caret) -> int:
        return self._target.position - units(word_before(caret.before, self._target.language))

    def _carry_ghost(self) -> None:
        """The chips stand until the answer comes, but the ghost text must keep up with the caret."""
        target, (start, suggestion) = self._target, self._ghosted
        position = target.position
        written = target.text_between(start, position) if start < position < start + REACH else ""
        word = word_before(written, target.language)
        if written == " " and self.ghost == " " + one_line(suggestion):  # As it is after a mark.
            self._ghosted = _Placed(position, suggestion)
            self._draw_ghost(one_line(suggestion))
        elif written and word == written and self.ghost.startswith(ARROW):  # Or a correction would blink.
            self._draw_ghost(self.ghost)
        elif written and written != suggestion and suggestion.startswith(written):
            passed = written.removesuffix(word)
            self._ghosted = _Placed(start + units(passed), suggestion.removeprefix(passed))
            self._draw_ghost(one_line(suggestion.removeprefix(written)))
        else:
            self._hide_ghost()

    def _hide_ghost(self) -> None:
        self._ghosted = _Placed()
        self._draw_ghost("")

    def _show_ghost(self, caret: Caret, suggestion: str) -> None:
        target, settings, predictor = self._target, self._settings, self._loader.predictor
        is_wanted = target.shows_ghost and settings[GHOST_TEXT] and not self._ghost_dismissed
        if not (is_wanted and predictor and predictor.may_replace(caret.before, suggestion)):
            ghost = ""
        elif self._rest == (target.position, suggestion):
            ghost = one_line(suggestion)  # The rest of a phrase shows even at the start of a line.
        else:
            ghost = ghost_text(caret, suggestion, target.language, smart_spacing=settings[SMART_SPACING])
        self._ghosted = _Placed(self.word_start, suggestion) if ghost else _Placed()
        self._ghost_ends_line = not caret.after.partition("\n")[0].strip()
        self._draw_ghost(ghost)

    def _draw_ghost(self, ghost: str) -> None:
        self.ghost = ghost
        self._target.show_ghost(ghost, one_line(self._ghosted.text), ends_line=self._ghost_ends_line)

    def _filter_key(self, event: QKeyEvent, *, on_chips: bool = False) -> bool:
        is_repeat = self._repeats.is_repeat(event)
        if event.type() == QEvent.Type.KeyRelease:
            return False
        slot = self._slot_for(event)
        if event.type() == QEvent.Type.ShortcutOverride:
            if slot is not None:  # A chip's key wins over a menu shortcut on the same key.
                event.accept()
            return slot is not None
        self._after_escape = event.key() == Qt.Key.Key_Escape
        if self._after_escape:
            self.escaped.emit()
        if is_repeat and self._last_key_took:  # A key that is held too long takes one word, and no more.
            return True
        self._last_key_took = False
        if slot is not None:
            if not is_repeat and not (self.preview and self.preview(self._fresh_chip(slot))):
                self.take_slot(slot)
            return True
        if on_chips and typed_text(event).strip():  # The writer has gone back to typing.
            self._target.take_focus()
            self._target.send_key(event)
            return True
        return not on_chips and not is_repeat and (self._take_back(event) or self._use_ghost_key(event))

    def _slot_for(self, event: QKeyEvent) -> int | None:
        slot = slot_for(event, self._settings[CHIP_KEYS])
        if slot is None or slot >= len(self.slots):
            return None
        types_digit = is_bare_digit(event) and (
            self._after_escape or not self._can_write() or continues_number(self._target.caret().before)
        )
        return None if types_digit else slot

    def _take_back(self, event: QKeyEvent) -> bool:
        """Backspace first takes back an automatic capital, space or full stop."""
        if event.key() != Qt.Key.Key_Backspace or event.modifiers() or not self._can_write():
            return False
        amender = self._target.findChild(Amender)
        return amender is not None and amender.take_back()

    def _use_ghost_key(self, event: QKeyEvent) -> bool:
        """Tab takes the ghost text, Shift+Tab takes one word of it, and Escape dismisses it."""
        key, modifiers = event.key(), event.modifiers()
        is_tab = key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
        one_word = is_tab and modifiers == Qt.KeyboardModifier.ShiftModifier
        if not one_word and (key not in (Qt.Key.Key_Tab, Qt.Key.Key_Escape) or modifiers):
            return False
        if self._pending.isActive():
            self.refresh()
        if not self.ghost or self.ghost.startswith(ARROW):
            self.scheduler.settle()
        if not self.ghost:
            return False
        if key == Qt.Key.Key_Escape:
            self._ghost_dismissed = True
            self._hide_ghost()
            return True
        self._last_key_took = True
        whole = self._ghosted.text
        text, rest = next_word(whole) if one_word else (whole, "")
        self._take(text, whole, rest)
        return True

    def _follow_writing(self) -> None:
        self._ghost_dismissed = False
        self.scheduler.note_key()
        self._pending.start()
        if self.ghost:
            self._carry_ghost()

    def _follow_move(self) -> None:
        if self.ghost:
            self._hide_ghost()
        self.refresh_soon()

    def _empty_slots(self) -> None:
        self.slots = [""] * self._settings[CHIP_COUNT]
        self.refresh_soon()
