"""What has a place in the text but is not shown, such as a bookmark, a comment or a field's code.

The page knows nothing of these. A save finds their new places by comparing the old text with the new.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from os.path import commonprefix
from typing import NamedTuple

from editor.files.formatted import NONE
from editor.files.word.markup import Element, attribute, name

_TOKEN = re.compile(r"\w+|.", re.DOTALL)
_MOST_COMPARISONS = 25_000_000
_HOLDS_TYPED_TEXT = ("FORMTEXT", "HYPERLINK")


class Fragment(NamedTuple):
    """A piece of a paragraph's XML, with all that is needed to put it somewhere else."""

    element: Element
    run: Element | None
    """The run that it is part of."""
    wrappers: tuple[Element, ...]
    """The links, content controls and tracked insertions around it, from the outside in."""


class Anchor(NamedTuple):
    offset: int
    fragment: Fragment
    field: int = NONE
    """Shared by the start, the code and the end of one field."""

    @property
    def opens(self) -> bool:
        """Text that is typed at its place goes before it, and so stays outside what it opens."""
        tag = name(self.fragment.element)
        return tag.endswith("Start") or (self.field != NONE and _field_part(self) != "end")


def moved(anchors: Sequence[Anchor], old: str, new: str) -> tuple[list[Anchor], int]:
    """The anchors at their places in the new text, in the same order, and how many fields have gone."""
    if not anchors:
        return [], 0
    placed, offset, changes = [], 0, list(_changes(old, new))
    for anchor in anchors:
        offset = max(offset, _follow(anchor, changes))
        placed.append(anchor._replace(offset=offset))
    fields: dict[int, list[int]] = {}
    for index, anchor in enumerate(anchors):
        fields.setdefault(anchor.field, []).append(index)
    gone = set()
    for field, members in fields.items():
        first, last = members[0], members[-1]
        if (_field_part(anchors[first]), _field_part(anchors[last])) != ("begin", "end") or field == NONE:
            continue
        was, now = (
            old[anchors[first].offset : anchors[last].offset],
            new[placed[first].offset : placed[last].offset],
        )
        code = "".join(anchors[index].fragment.element.text or "" for index in members).strip().upper()
        # Word works a field's text out afresh, which would undo the edit. So that becomes ordinary text.
        if was != now and not (now and code.startswith(_HOLDS_TYPED_TEXT)):
            gone.add(field)
    return [anchor for anchor in placed if anchor.field not in gone], len(gone)


def _field_part(anchor: Anchor) -> str:
    return attribute(anchor.fragment.element, "fldCharType") if name(anchor.fragment.element) else ""


def _follow(anchor: Anchor, changes: Sequence[tuple[int, int, int, int]]) -> int:
    shift = 0
    for start, end, new_start, new_end in changes:
        if anchor.offset < start:
            break
        if anchor.offset == start == end:
            return new_end if anchor.opens else new_start
        if anchor.offset < end:
            return new_start
        shift = new_end - end
    return anchor.offset + shift


def _changes(old: str, new: str) -> Iterator[tuple[int, int, int, int]]:
    """The start and end of each change, in the old text and in the new."""
    head = len(commonprefix([old, new]))  # noqa: RUF071
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))  # noqa: RUF071
    before, after = (_TOKEN.findall(text[head : len(text) - tail]) for text in (old, new))
    if len(before) * len(after) > _MOST_COMPARISONS:
        yield head, len(old) - tail, head, len(new) - tail
        return
    old_at, new_at = (list(accumulate(map(len, tokens), initial=head)) for tokens in (before, after))
    for kind, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if kind != "equal":
            yield old_at[start], old_at[end], new_at[new_start], new_at[new_end]
