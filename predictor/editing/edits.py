"""What the rules are told, and what they answer. Lengths count code points."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Caret:
    """The text on each side of the caret."""

    before: str
    after: str = ""
    run: int = 0
    """How much of `before` was written since the caret was last moved."""
    since_space: int | None = None
    """How many characters of this run follow its last automatic space, if it has one."""
    automatic_mark: bool = False
    """Whether the last edit was a suggestion that ended in a mark."""


@dataclass(frozen=True)
class Edit:
    """Replaces text on both sides of the caret, which ends up between `insert` and `trail`."""

    insert: str = ""
    remove_before: int = 0
    remove_after: int = 0
    trail: str = ""
    automatic_space: bool = False
    """Whether `insert` ends in a space that the next key may take back."""
    automatic_mark: bool = False
    """Whether a suggestion's last mark comes before that, which the next key may replace."""

    @property
    def changes_text(self) -> bool:
        return bool(self.insert or self.trail or self.remove_before or self.remove_after)

    @property
    def growth(self) -> int:
        return len(self.insert) + len(self.trail) - self.remove_before - self.remove_after

    def apply(self, caret: Caret) -> Caret:
        kept = caret.before[: len(caret.before) - self.remove_before]
        return Caret(
            before=kept + self.insert,
            after=self.trail + caret.after[self.remove_after :],
            run=max(caret.run - self.remove_before, 0) + len(self.insert),
            since_space=0 if self.automatic_space else None,
            automatic_mark=self.automatic_mark,
        )
