"""Tells a screen reader the best suggestion when the writer pauses, and what a chip wrote."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

from editor.access.modes import Access, Mode

PAUSE = 700
_LONGEST = 80


class Announcer(Mode):
    announced = Signal(str)

    def __init__(self, access: Access) -> None:
        super().__init__(access)
        self._last = ("", -1)
        self._pause = QTimer(self, singleShot=True, interval=PAUSE)
        self._pause.timeout.connect(self._announce_best)
        self.window.suggestions.offered.connect(self._wait_for_pause)
        self.window.suggestions.accepted.connect(self._announce)

    def _wait_for_pause(self) -> None:
        self._pause.start()

    def _announce_best(self) -> None:
        suggestions, page = self.window.suggestions, self.window.page
        offer = (suggestions.best, suggestions.word_start)
        # Someone who only moves the caret is listening to the text.
        if offer == self._last or not page.hasFocus() or not page.in_run:
            return
        if chip := next((chip for chip in self.window.chips.chips if chip.best), None):
            self._last = offer
            self._announce(f"{chip.word[:_LONGEST]}, {'Tab' if page.ghost.text else chip.key}")

    def _announce(self, text: str) -> None:
        event = QAccessibleAnnouncementEvent(self.window.page, text)
        event.setPoliteness(QAccessible.AnnouncementPoliteness.Polite)
        QAccessible.updateAccessibility(event)
        self.announced.emit(text)
