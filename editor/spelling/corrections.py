"""The menu of corrections, on a right-click or a key. Nothing is replaced unless the writer chooses it."""

from functools import partial

from PySide6.QtCore import QObject, QPoint
from PySide6.QtWidgets import QMenu

from editor.documents.document import Document
from editor.frame.frame import Frame
from editor.learning.personal import Personal
from editor.page.page import Page
from editor.spelling.underlines import UNDERLINES, Underlines, Unknown
from editor.widgets.menus import add, add_switch, literal, popup_menu, quoted
from predictor.text.window import AFTER_CARET, BEFORE_CARET, window_start

_CORRECTIONS = 5
_EDIT_COMMANDS = ("&Undo", "&Redo", "Cu&t", "&Copy", "&Paste", "Select &All")


class Spelling(QObject):
    def __init__(self, window: Frame, personal: Personal) -> None:
        super().__init__(window)
        self._window, self._personal = window, personal
        self.underlines = Underlines(window.engine, window.settings)
        window.tabs.added.connect(self._watch)
        window.tabs.switched.connect(lambda document: self.underlines.attach(document.page))
        self._personal.changed.connect(self.underlines.check_soon)
        self._personal.learnt.connect(self.underlines.check_soon)
        self._warmed: object = None
        window.suggestions.offered.connect(self._warm_up)

        menu, settings = window.menus["Learning"], window.settings
        menu.addSeparator()
        add(menu, "&Correct Spelling", self.correct_nearest, "F7", "Ctrl+;")
        add_switch(menu, "&Underline Unknown Words", settings, UNDERLINES)

    def correct_nearest(self, before: int | None = None) -> None:
        """Offers corrections for the last unknown word up to the caret, or failing that the next one."""
        page = self._window.page
        caret = page.textCursor().position()

        def choose(found: list[Unknown]) -> None:
            if not found:
                self._window.status.tell("There are no unknown words near the caret.")
                return
            earlier = [word for word in found if word.start < (caret + 1 if before is None else before)]
            word = earlier[-1] if earlier else found[0 if before is None else -1]
            page.reveal(page.lines.cursor(word.start))
            corner = page.cursorRect(page.lines.cursor(word.start)).bottomLeft() + QPoint(0, 4)
            self._rank(page, word, page.viewport().mapToGlobal(corner), by_key=True, alone=len(found) == 1)

        self.underlines.find(caret - BEFORE_CARET, caret + AFTER_CARET, choose)

    def _watch(self, document: Document) -> None:
        self.underlines.watch(document.page)
        document.page.menu_requested.connect(self._open_at)

    def _warm_up(self) -> None:
        predictor = self._window.engine.predictor
        if predictor and predictor is not self._warmed:
            self._warmed = predictor
            self.underlines.worker.submit(predictor.warm_up)

    def _open_at(self, position: int, point: QPoint) -> None:
        page = self._window.page

        def choose(found: list[Unknown]) -> None:
            if found:
                self._rank(page, found[0], point)
            else:
                self._with_edit_commands(popup_menu(self._window)).popup(point)

        self.underlines.find(position, position, choose)

    def _rank(
        self, page: Page, word: Unknown, point: QPoint, *, by_key: bool = False, alone: bool = True
    ) -> None:
        text = page.lines.between(window_start(word.end), word.end)
        after, revision = page.lines.between(word.end, word.end + AFTER_CARET), page.document().revision()

        def show(corrections: list[str]) -> None:
            if page is not self._window.page or page.document().revision() != revision:
                return
            menu = self._menu(page, word, corrections)
            if not by_key:
                self._with_edit_commands(menu)
            elif not alone:
                add(menu, "&Skip to Another Word", partial(self.correct_nearest, word.start))
            menu.popup(point)
            if by_key and corrections:
                menu.setActiveAction(menu.actions()[0])

        self._window.suggestions.ranker.corrections(text, _CORRECTIONS, after, show)

    def _menu(self, page: Page, word: Unknown, corrections: list[str]) -> QMenu:
        menu = popup_menu(self._window)
        menu.setAccessibleName(f"Corrections for {word.word}")
        for number, correction in enumerate(corrections, start=1):
            add(menu, f"&{number}  {literal(correction)}", partial(_replace, page, word, correction))
        if not corrections:
            menu.addAction("No corrections").setEnabled(False)
        menu.addSeparator()
        approve = partial(self._personal.change, lambda mine: mine.add(word.word))
        add(menu, f"A&dd {quoted(word.word)} to My Words", approve)
        return menu

    def _with_edit_commands(self, menu: QMenu) -> QMenu:
        edit = self._window.menus["Edit"]
        edit.aboutToShow.emit()  # Enables only the commands that can be used now.
        menu.aboutToHide.connect(edit.aboutToHide)
        for action in edit.actions():
            if action.text() in ("&Undo", "Cu&t"):
                menu.addSeparator()
            if action.text() in _EDIT_COMMANDS:
                menu.addAction(action)
        return menu


def _replace(page: Page, word: Unknown, correction: str) -> None:
    if page.lines.between(word.start, word.end) == word.word:
        page.correct(word.start, word.end, correction)
