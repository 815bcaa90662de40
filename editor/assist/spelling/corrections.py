"""The menu of corrections, on a right-click or a key. Nothing is replaced unless the writer chooses it."""

from functools import partial

from PySide6.QtCore import QObject, QPoint
from PySide6.QtWidgets import QMenu

from editor.assist.host import Host
from editor.assist.learning.store_client import WordStoreClient
from editor.assist.spelling.underlines import UNDERLINES, Underlines, UnknownWord
from editor.assist.suggestions.controller import Suggestions
from editor.assist.text.target import TextTarget
from editor.widgets.menus import add, add_switch, literal, popup_menu, quoted
from predictor.text.window import AFTER_CARET, BEFORE_CARET, window_start

_CORRECTIONS = 5


class Spelling(QObject):
    """Offers corrections for unknown words."""

    def __init__(self, host: Host, suggestions: Suggestions, store: WordStoreClient) -> None:
        super().__init__(host)
        self._host, self._scheduler, self._store = host, suggestions.scheduler, store
        self.underlines = Underlines(host)
        host.target_opened.connect(self._watch)
        self._store.changed.connect(self.underlines.check_soon)
        self._store.learnt.connect(self.underlines.check_soon)
        self._warmed: object = None
        suggestions.offered.connect(self._warm_up)

        menu, settings = host.learning_menu, host.settings
        menu.addSeparator()
        add(menu, "&Correct Spelling", self.correct_nearest, "F7", "Ctrl+;")
        add_switch(menu, "&Underline Unknown Words", settings, UNDERLINES)

    def correct_nearest(self, before: int | None = None) -> None:
        """Offers corrections for the last unknown word up to the caret, or failing that the next one."""
        target = self._host.target
        caret = target.position

        def choose(found: list[UnknownWord]) -> None:
            if not found:
                self._host.told.emit("There are no unknown words near the caret.")
                return
            earlier = [word for word in found if word.start < (caret + 1 if before is None else before)]
            word = earlier[-1] if earlier else found[0 if before is None else -1]
            target.reveal(word.start)
            corner = target.rect_at(word.start).bottomLeft() + QPoint(0, 4)
            self._rank(word, corner, by_key=True, alone=len(found) == 1)

        self.underlines.find(caret - BEFORE_CARET, caret + AFTER_CARET, choose)

    def _watch(self, target: TextTarget) -> None:
        target.menu_requested.connect(self._open_at)

    def _warm_up(self) -> None:
        predictor = self._host.loader.predictor
        if predictor and predictor is not self._warmed:
            self._warmed = predictor
            self.underlines.worker.submit(predictor.warm_up)

    def _open_at(self, position: int, point: QPoint) -> None:
        def choose(found: list[UnknownWord]) -> None:
            if found:
                self._rank(found[0], point)
            else:
                menu = popup_menu(self._host.window)
                self._host.edit_commands_requested.emit(menu)
                menu.popup(point)

        self.underlines.find(position, position, choose)

    def _rank(self, word: UnknownWord, point: QPoint, *, by_key: bool = False, alone: bool = True) -> None:
        text = self._host.target.text_between(window_start(word.end), word.end)
        after = self._host.target.text_between(word.end, word.end + AFTER_CARET)

        def show(corrections: list[str]) -> None:
            menu = self._menu(word, corrections)
            if not by_key:
                self._host.edit_commands_requested.emit(menu)
            elif not alone:
                add(menu, "&Skip to Another Word", partial(self.correct_nearest, word.start))
            menu.popup(point)
            if by_key and corrections:
                menu.setActiveAction(menu.actions()[0])

        self._scheduler.corrections(text, _CORRECTIONS, after, self.underlines.unless_edited(show))

    def _menu(self, word: UnknownWord, corrections: list[str]) -> QMenu:
        menu = popup_menu(self._host.window)
        menu.setAccessibleName(f"Corrections for {word.word}")
        for number, correction in enumerate(corrections, start=1):
            add(
                menu,
                f"&{number}  {literal(correction)}",
                partial(_replace, self._host.target, word, correction),
            )
        if not corrections:
            menu.addAction("No corrections").setEnabled(False)
        menu.addSeparator()
        approve = partial(self._store.change, lambda mine: mine.add(word.word))
        add(menu, f"A&dd {quoted(word.word)} to My Words", approve)
        return menu


def _replace(target: TextTarget, word: UnknownWord, correction: str) -> None:
    if target.text_between(word.start, word.end) == word.word:
        target.replace(word.start, word.end, correction)
