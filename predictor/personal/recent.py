"""The last things that the writer wrote, for the neural model to read before a new document.

They are held in memory alone, so the store on disk has counts and never running text.
"""

from typing import NamedTuple

# More than the network's window holds, so that it has moved on before a passage is dropped.
_CHARACTERS = 8000
_SHORTEST = 40
ERA_QUERY = "PRAGMA schema_version"
"""Forgetting rewrites the file, which SQLite counts as a change of its schema."""


class Recent(NamedTuple):
    passages: tuple[str, ...] = ()
    era: object = None

    def with_passage(self, passage: str, era: object) -> "Recent":
        passages = self.still_wanted(era)
        if len(passage := passage.strip()[-_CHARACTERS:]) >= _SHORTEST:
            passages += (passage,)
        while sum(map(len, passages[1:])) >= _CHARACTERS:
            passages = passages[1:]
        return Recent(passages, era)

    def still_wanted(self, era: object) -> tuple[str, ...]:
        """None, once any running copy has been told to forget anything."""
        return self.passages if self.era == era else ()
