"""What the network reads before the document. Knowing nothing, it expects a textbook or a web page."""

from collections.abc import Iterable

from predictor.text.words import straighten

# Longer samples help the first few words more, but hinder the rest.
_EVERYDAY = ("Messages, emails, reviews and forum posts:", "Thanks for letting me know.")


def preface(recent: Iterable[str], document: str) -> str:
    """`recent` is what the writer has lately written. A passage read twice would be expected a third time."""
    passages = (*_EVERYDAY, *(passage for passage in recent if passage not in document))
    return straighten("".join(passage + "\n\n" for passage in passages))
