"""Which chip shows which suggestion."""

from collections.abc import Sequence

from predictor.editing.marks import without_mark


def keep_slots(shown: Sequence[str], ranked: Sequence[str], count: int) -> list[str]:
    """Leaves each word that is still offered where it is, and fills the rest best first.

    An empty string is an empty slot.

    >>> keep_slots(["last", "late", "lantern"], ["land", "lantern"], 3)
    ['land', '', 'lantern']
    """
    waiting = list(ranked[:count])
    slots = [""] * count
    # A second capital turns `Garden` into `GARDEN`, and `you` may become `you.`
    # Each is still the word being aimed at.
    for spelling in (str, str.casefold, lambda chip: without_mark(chip).casefold()):
        for slot, old in enumerate(map(spelling, shown[:count])):
            if not slots[slot] and old in (spellings := list(map(spelling, waiting))):
                slots[slot] = waiting.pop(spellings.index(old))
    newcomers = iter(waiting)
    return [word or next(newcomers, "") for word in slots]
