"""Cuts a target's text into the passages that are checked one by one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from editor.assist.text.fences import state_at
from editor.assist.text.positions import units
from editor.assist.text.target import TextTarget
from predictor.proofreading.marks import Mark, MarkKind
from predictor.proofreading.paragraphs import ParagraphState

# A long paragraph is cut after a sentence, or else a word, so that a key costs only its part a new check.
_PART = re.compile(r".{1,1500}\Z|.{500,1500}?[^\W\d]{4}[.!?] +|.{1,1500} |.{1,1500}", re.DOTALL)
_LONGEST_PARAGRAPH = 4000
"""The ends of one that is longer are not looked for."""


class Mistake(NamedTuple):
    """A mark, at its positions in the target."""

    start: int
    end: int
    text: str
    suggestions: tuple[str, ...]
    kind: MarkKind


class Passage(NamedTuple):
    """A paragraph, or part of a long one."""

    start: int
    text: str
    state: ParagraphState
    model: str = ""
    """The one that it is checked with."""

    @property
    def end(self) -> int:
        return self.start + units(self.text)

    def locate(self, mark: Mark) -> Mistake:
        start, text = self.start + units(self.text[: mark.start]), self.text[mark.start : mark.end]
        return Mistake(start, start + units(text), text, mark.suggestions, mark.kind)


def passages(target: TextTarget, start: int, end: int) -> list[Passage]:
    """Those that touch a range, and have any words to check."""
    start, end = target.aligned(start), target.aligned(end)
    # Moving in big steps keeps the cuts in a very long paragraph where they were.
    first = max(0, start // _LONGEST_PARAGRAPH - 1) * _LONGEST_PARAGRAPH
    head = target.text_between(first, start)
    if first or "\n" in head:
        head = head.rpartition("\n")[2] if "\n" in head else head.partition(" ")[2]
    tail = target.text_between(end, end + _LONGEST_PARAGRAPH).partition("\n")[0]
    first = start - units(head)
    state = state_at(target, first)
    if first and target.text_between(first - 1, first) != "\n":
        state = state._replace(mid_sentence=True)
    found = _cut(head + target.text_between(start, end) + tail, first, state)
    return [each for each in found if each.start <= end and each.end >= start and each.text.strip()]


def _cut(text: str, position: int, state: ParagraphState) -> Iterator[Passage]:
    for paragraph in text.split("\n"):
        its_state = state
        for part in _PART.findall(paragraph):
            if not state.fence:
                yield Passage(position, part, its_state)
            position += units(part)
            its_state = ParagraphState(mid_sentence=not part.rstrip().endswith((".", "!", "?")))
        position += 1
        state = state.after(paragraph)
