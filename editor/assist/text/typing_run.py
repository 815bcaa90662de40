"""The run of typing: what keys and chips have written since the caret was last moved."""

from collections.abc import Callable
from dataclasses import dataclass

from predictor.editing.edits import Caret, Edit
from predictor.text.window import AFTER_CARET, window_start


@dataclass
class TypingRun:
    """Smart spacing may change only what is inside the run."""

    start: int | None = None
    space_end: int | None = None
    """The position after the run's last automatic space, while a key may still take that back."""
    has_mark: bool = False
    """Whether the last edit was a suggestion that ended in a mark."""

    @property
    def active(self) -> bool:
        return self.start is not None

    def extend(self, position: int) -> None:
        """Takes in something that was written from `position` on."""
        self.start = position if self.start is None else min(self.start, position)

    def note(self, edit: Edit, position: int) -> None:
        """Takes in what the next key may change of an edit that left the caret at `position`."""
        self.space_end, self.has_mark = position if edit.automatic_space else None, edit.automatic_mark

    def end(self) -> None:
        self.start, self.space_end, self.has_mark = None, None, False

    def caret(self, text_between: Callable[[int, int], str], position: int) -> Caret:
        """The text around a position, as far as the predictor reads it."""
        first = window_start(position)
        before = text_between(first, position)
        is_one_unit_each = len(before) == position - first

        def characters_since(start: int) -> int:
            start = max(start, first)
            return position - start if is_one_unit_each else len(text_between(start, position))

        return Caret(
            before=before,
            after=text_between(position, position + AFTER_CARET),
            run=0 if self.start is None else characters_since(self.start),
            since_space=None if self.space_end is None else characters_since(self.space_end),
            automatic_mark=self.has_mark,
        )
