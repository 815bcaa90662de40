"""Names the tabs of the My Words window, for menus that must not import it."""

from enum import Enum, auto


class Section(Enum):
    WORDS = auto()
    TOPICS = auto()
    SNIPPETS = auto()
