"""What a check reports."""

from enum import StrEnum
from typing import NamedTuple


class MarkKind(StrEnum):
    MISSPELLING = "misspelling"
    """Not a word, and close to one."""
    UNKNOWN = "unknown"
    """In no dictionary, but it may be a name or a new word."""
    WRONG_WORD = "wrong-word"
    """A real word, where another fits far better."""
    SPACING = "spacing"
    """Real words that are better joined, or one that is better split."""
    DOUBLED = "doubled"
    CAPITAL = "capital"

    @property
    def is_doubtful(self) -> bool:
        """Whether the text may well be right as it stands."""
        return self not in (MarkKind.MISSPELLING, MarkKind.CAPITAL)


class Mark(NamedTuple):
    """A span of the checked text, in code points. Marks never overlap."""

    start: int
    end: int
    suggestions: tuple[str, ...]
    """Best first. Each replaces the whole span. There may be none."""
    kind: MarkKind
