"""Steps through the mistakes, and offers corrections. Nothing is replaced unless the writer chooses it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent

from editor.assist.host import Host
from editor.assist.learning.store_client import WordStoreClient
from editor.assist.spelling.menu import CorrectionMenu
from editor.assist.spelling.passages import Mistake
from editor.assist.spelling.underlines import UNDERLINES, Underlines
from editor.assist.suggestions.controller import Suggestions
from editor.assist.text.positions import units
from editor.assist.text.target import TextTarget
from editor.widgets.menus import add, add_switch, popup_menu
from predictor.translation import tr

# The text is searched in stretches of so many characters, so that a mistake nearby is found at once.
_STRETCH = 1000
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Spelling(QObject):
    """The commands for correcting."""

    def __init__(self, host: Host, suggestions: Suggestions, store: WordStoreClient) -> None:
        super().__init__(host)
        self._host, self._store = host, store
        self.underlines = Underlines(host, suggestions.scheduler)
        host.target_opened.connect(self._watch)
        self._store.changed.connect(self.underlines.check_afresh)
        self._store.learnt.connect(self.underlines.check_afresh)
        self._warmed: object = None
        suggestions.offered.connect(self._warm_up)

        menu, settings = host.learning_menu, host.settings
        menu.addSeparator()
        add(menu, tr("&Correct Spelling"), self.correct_nearest, "F7", "Ctrl+;")
        add(menu, tr("Chec&k the Whole Text"), self.check, "Shift+F7")
        add_switch(menu, tr("&Underline Mistakes"), settings, UNDERLINES)

    def correct_nearest(self, before: int | None = None) -> None:
        """Offers corrections for the last mistake up to the caret, or failing that the first after it.

        With `before`, it goes on backwards from there, and then from the end of the text.
        """
        target = self._host.target
        caret = target.position

        def offer(mistake: Mistake) -> None:
            self._offer(mistake, partial(self.correct_nearest, mistake.start))

        def none() -> None:
            self._host.told.emit(tr("No mistakes were found."))

        if before is None:
            self._search(caret + 1, 0, offer, partial(self._search, caret, target.size, offer, none))
        else:
            self._search(before, 0, offer, partial(self._search, target.size, 0, offer, none))

    def check(self, start: int = 0) -> None:
        """Offers corrections for each mistake in turn, until the writer closes the menu."""

        def offer(mistake: Mistake) -> None:
            go_on = partial(self.check, mistake.end)
            menu = self._offer(mistake, go_on)
            menu.corrected.connect(lambda text: self.check(mistake.start + units(text)))
            menu.left.connect(go_on)
            menu.approved.connect(go_on)

        def finish() -> None:
            self._host.told.emit(tr("The check is finished.") if start else tr("No mistakes were found."))

        self._search(start, self._host.target.size, offer, finish)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """An Enter that comes before its menu would break the paragraph, and end the check."""
        return isinstance(event, QKeyEvent) and event.key() in _ENTER and self.underlines.is_finding

    def _search(
        self, origin: int, goal: int, found: Callable[[Mistake], object], otherwise: Callable[[], object]
    ) -> None:
        """For the mistake nearest to `origin` that starts between it and `goal`, which may come before it."""
        if self._host.loader.predictor is None:
            self._host.told.emit(tr("The text cannot be checked until a language has loaded."))
            return
        reached = max(origin - _STRETCH, min(goal, origin + _STRETCH))
        start, end = sorted((origin, reached))

        def choose(mistakes: list[Mistake]) -> None:
            if inside := [each for each in mistakes if start <= each.start < end]:
                found(inside[-1 if goal < origin else 0])
            elif reached == goal:
                otherwise()
            else:
                self._host.told.emit(tr("Checking…"))
                self._search(reached, goal, found, otherwise)

        self.underlines.find(start, min(end, self._host.target.size), choose)

    def _watch(self, target: TextTarget) -> None:
        target.menu_requested.connect(self._open_at)
        if target.widget:
            target.widget.installEventFilter(self)

    def _warm_up(self) -> None:
        predictor = self._host.loader.predictor
        if predictor and predictor is not self._warmed:
            self._warmed = predictor
            self.underlines.worker.submit(predictor.warm_up)

    def _open_at(self, position: int, point: QPoint) -> None:
        def choose(found: list[Mistake]) -> None:
            menu = self._menu(found[0]) if found else popup_menu(self._host.window)
            self._host.edit_commands_requested.emit(menu)
            menu.popup(point)

        self.underlines.find(position, position, choose)

    def _offer(self, mistake: Mistake, skip: Callable[[], object]) -> CorrectionMenu:
        target, menu = self._host.target, self._menu(mistake)
        menu.offer_skip(skip)
        target.reveal(mistake.start)
        menu.popup(target.rect_at(mistake.start).bottomLeft() + QPoint(0, 6))
        if mistake.suggestions:
            menu.setActiveAction(menu.actions()[0])
        return menu

    def _menu(self, mistake: Mistake) -> CorrectionMenu:
        target = self._host.target
        language = self._host.languages.language_at(target, mistake.start)
        menu = CorrectionMenu(self._host.window, mistake, language.code)
        if target.widget:
            menu.match_font(target.widget.font())
        target.mark_corrected((mistake.start, mistake.end))
        menu.aboutToHide.connect(partial(target.mark_corrected, None))
        menu.corrected.connect(partial(_replace, target, mistake))
        menu.left.connect(partial(self.underlines.leave, mistake))
        menu.approved.connect(partial(self._store.change, lambda mine: mine.add(mistake.text)))
        menu.pointed_at.connect(self._host.say_requested)
        return menu


def _replace(target: TextTarget, mistake: Mistake, correction: str) -> None:
    if target.text_between(mistake.start, mistake.end) == mistake.text:
        target.replace(mistake.start, mistake.end, correction)
