"""Remembers the marks that the writer has said to leave."""

from hashlib import blake2b

from PySide6.QtCore import QObject

from editor.assist.spelling.passages import Mistake
from editor.assist.text.places import Places
from editor.assist.text.positions import units
from editor.assist.text.target import TextTarget
from editor.settings.store import Setting, Settings

LEFT_ALONE = Setting[list[str]]("spelling/left_alone", [])
"""For a text that is opened again: checksums of the passages, too short to give their words away."""
_CONTEXT, _MOST_STORED = 40, 1000


class LeftAlone(QObject):
    """For one target. A place lies just inside its word, so that what is typed in front moves it on."""

    def __init__(self, target: TextTarget, settings: Settings) -> None:
        super().__init__(target)
        self._target, self._settings = target, settings
        self._places = Places()
        self._stored = set(map(str, settings[LEFT_ALONE]))
        target.spliced.connect(self._places.follow)
        target.kept.connect(self._store)

    def add(self, mistake: Mistake) -> None:
        self._places.add(mistake.start + 1, mistake.text)
        self._store()

    def has(self, mistake: Mistake) -> bool:
        if (mistake.start + 1, mistake.text) in self._places:
            return True
        if is_stored := bool(self._stored) and self._checksum(mistake.start, mistake.text) in self._stored:
            self._places.add(mistake.start + 1, mistake.text)
        return is_stored

    def _store(self) -> None:
        if self._target.name and (sums := [self._checksum(at - 1, text) for at, text in self._places]):
            older = [each for each in self._settings[LEFT_ALONE] if each not in sums]
            self._settings[LEFT_ALONE] = [*older, *sums][-_MOST_STORED:]

    def _checksum(self, start: int, text: str) -> str:
        before = self._target.text_between(max(0, start - _CONTEXT), start)
        after = self._target.text_between(start, start + units(text) + _CONTEXT)
        return blake2b(f"{before}\0{text}\0{after}".encode(errors="replace"), digest_size=4).hexdigest()
