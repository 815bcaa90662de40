"""What the network reads before the document. Knowing nothing, it expects a textbook or a web page."""

from collections.abc import Iterable

from predictor.text.words import straighten

# Written for this purpose. Nothing in it is a name, since the network repeats those.
_EVERYDAY = (
    "Everyday writing: emails, messages, reviews, forum posts and blogs.",
    "The council said yesterday that it would look at the plan again, but I doubt that much will change "
    "before the election.",
    "Great place, friendly staff. We've been going there for years and I would recommend it to anyone!",
    "anyone know how long it takes? i'm not sure what to do",
    "Hi,\nThanks for the update. I'll take a look and get back to you. "
    "Let me know if you need anything else.",
)


def preface(recent: Iterable[str], document: str) -> str:
    """`recent` is what the writer has lately written. A passage read twice would be expected a third time."""
    passages = (*_EVERYDAY, *(passage for passage in recent if passage not in document))
    return straighten("".join(passage + "\n\n" for passage in passages))
