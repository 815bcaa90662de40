"""Tells a screen reader the best suggestion when the writer pauses, and what a chip wrote."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

from editor.assist.access.keyboard.captions import spoken
from editor.assist.access.modes import Access, Mode
from editor.assist.access.options import ANNOUNCE
from editor.assist.suggestions.keys import key_name
from editor.assist.suggestions.options import CHIP_KEYS
from predictor.translation import tr

PAUSE = 700
_LONGEST = 80


class Announcer(Mode):
    switched_by = (ANNOUNCE,)

    def __init__(self, access: Access) -> None:
        super().__init__(access)
        self._last = ("", -1)
        self._pause = QTimer(self, singleShot=True, interval=PAUSE)
        self._pause.timeout.connect(self._announce_best)
        self.suggestions.offered.connect(self._wait_for_pause)
        self.suggestions.accepted.connect(self._announce)

    def _wait_for_pause(self) -> None:
        self._pause.start()

    def _announce_best(self) -> None:
        suggestions, target = self.suggestions, self.host.target
        offer = (suggestions.best, suggestions.word_start)
        # Someone who only moves the caret is listening to the text.
        if offer == self._last or not target.has_focus() or not target.run.active:
            return
        if best := suggestions.best:
            self._last = offer
            key = key_name(suggestions.slots.index(best), self.settings[CHIP_KEYS])
            self._announce(f"{spoken(best)[:_LONGEST]}, {tr('Tab') if suggestions.ghost else key}")

    def _announce(self, text: str) -> None:
        event = QAccessibleAnnouncementEvent(self.host.target.widget or self.host.window, text)
        event.setPoliteness(QAccessible.AnnouncementPoliteness.Polite)
        QAccessible.updateAccessibility(event)
