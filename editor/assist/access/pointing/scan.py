"""The rules of row and column scanning, apart from any widget or clock."""

from collections.abc import Sequence


class Scan:
    """A highlight moves over rows until one is selected, and then over that row's items."""

    def __init__(self, row_lengths: Sequence[int]) -> None:
        self.row_lengths = list(row_lengths)
        self.row = 0
        self.item: int | None = None
        self.rounds = 0

    @property
    def can_step(self) -> bool:
        """An only row, such as the answers to a question, just waits: reading the question takes time."""
        return len(self.row_lengths) > 1 or self.item is not None

    def step(self) -> None:
        if self.item is None:
            self.row = (self.row + 1) % len(self.row_lengths)
            self.rounds += self.row == 0
        elif self.item + 1 < self.row_lengths[self.row]:
            self.item += 1
        else:  # The way out of a wrong row, and a second chance at a missed item.
            self.item = None

    def select(self) -> tuple[int, int] | None:
        """The chosen row and item, or None if this only entered a row."""
        self.rounds = 0
        if self.item is None and self.row_lengths[self.row] > 1:
            self.item = 0
            return None
        return self.row, self.item or 0
