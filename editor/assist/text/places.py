"""Remembers the places in a text where the writer has turned something down."""

from collections.abc import Iterator

from predictor.text.words import LONGEST_WORD

_MOST_PLACES = 2000


class Places:
    """Each is a position with a note. It follows edits, and goes when the passage around it does."""

    def __init__(self) -> None:
        self._places: list[tuple[int, str]] = []

    def __contains__(self, place: tuple[int, str]) -> bool:
        return place in self._places

    def __iter__(self) -> Iterator[tuple[int, str]]:
        return iter(self._places)

    def add(self, position: int, note: str) -> None:
        self._places = [*self._places[-_MOST_PLACES:], (position, note)]

    def follow(self, position: int, removed: int, added: int) -> None:
        """A place stays put if the edit starts at it, so that typing it again finds it there."""
        end, growth = position + removed, added - removed
        self._places = [
            (at + growth if position < at and end <= at else at, note)
            for at, note in self._places
            if not (position <= at <= end and -growth > LONGEST_WORD)
        ]
