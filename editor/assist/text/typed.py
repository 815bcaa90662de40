"""Knows which characters of a text the writer typed, and which of those are still to be learnt."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from editor.assist.text.positions import units
from editor.assist.text.spans import Spans, splice, within

_CHUNK = re.compile(r"\S+")
_LETTERS = re.compile(r"\w(?:\S*\w)?")
_CONTEXT = 1000
# Far enough to see all of any chunk that could be a word.
_REACH = 200


class Passage(NamedTuple):
    """Typed text to learn, with what comes before it."""

    text: str
    before: str
    follows_typing: bool
    """Whether the writer also typed the last words of `before`."""
    start: int


class TypedSpans(NamedTuple):
    """The typed parts of a text, and those of them that are still to be learnt."""

    typed: Spans = ()
    unlearnt: Spans = ()
    raised: Spans = ()
    """Letters that were typed small, and given a capital automatically."""


class TypedText:
    """Its target tells it of each edit. Whatever was pasted, opened or already there is never learnt."""

    def __init__(self, text_between: Callable[[int, int], str]) -> None:
        self.is_learning: Callable[[], bool] = lambda: False
        self._text_between = text_between
        self._marks = TypedSpans()
        self._last_written = (0, 0)

    def note_writing(self, position: int, removed: int, added: int) -> None:
        """Follows an edit by a key or a chip."""
        spans = ((0, added),) if self.is_learning() else ()
        self._last_written = (position, added)
        self._splice(position, removed, added, TypedSpans(spans, spans))

    def note_capital(self, start: int, end: int) -> None:
        """An automatic capital is no part of the writer's spelling, so it is learnt as a small letter."""
        spans = ((0, end - start),) if self.is_learning() else ()
        self._splice(start, end - start, end - start, TypedSpans(spans, spans, spans))

    def note_change(self, position: int, removed: int, added: int) -> None:
        """Follows any other edit."""
        self._splice(position, removed, added, TypedSpans())

    def clear(self) -> None:
        self._settle(TypedSpans())

    def disown_learnt(self) -> None:
        """Stops counting learnt text as typed, so that forgotten words are not learnt again as context."""
        self._settle(self._marks._replace(typed=self._marks.unlearnt))

    def disown_last(self) -> None:
        """What was just written does not count as typed."""
        position, added = self._last_written
        self._splice(position, added, added, TypedSpans())

    def take(self, start: int, end: int, caret: int, *, finished: bool) -> list[Passage]:
        """The passages to learn, each of which is given only once.

        Unless the writer has `finished`, a word that is being typed is left for later.
        """
        last_chunk = re.split(r"\s", self._text_between(max(0, caret - _REACH), caret))[-1]
        unfinished = 0 if finished or last_chunk.endswith((".", "!", "?")) else units(last_chunk)
        waiting = within(self._marks.unlearnt, caret - unfinished, caret)
        ready = splice(self._marks.unlearnt, caret - unfinished, unfinished, unfinished)
        taken = [(start + left, start + right) for left, right in within(ready, start, end)]
        if not taken:
            return []
        passages = [passage for span in taken for passage in self._passages(*span)]
        rest = splice(ready, start, end - start, end - start)
        unlearnt = splice(rest, caret - unfinished, unfinished, unfinished, waiting)
        self._settle(self._marks._replace(unlearnt=unlearnt))
        return passages

    def _passages(self, start: int, end: int) -> Iterator[Passage]:
        """Cuts a span at spaces. A word at either end is left out unless all its letters were typed."""
        before = self._as_typed(max(0, start - _CONTEXT), start)
        text = self._as_typed(start, end)
        head = re.split(r"\s", before)[-1]
        tail = re.split(r"\s", self._text_between(end, end + _REACH))[0]
        whole = head + text + tail
        chunks = [chunk for chunk in _CHUNK.finditer(whole) if _lies_in(chunk, len(head), len(head + text))]
        if not chunks:
            return
        first = chunks[0].start()
        before = before.removesuffix(head) + whole[:first]
        position = start - units(head) + units(whole[:first])
        # Learning counts up to two words of context.
        last_words = before.rsplit(maxsplit=2)[-2:]
        context = before.rstrip()
        for word in reversed(last_words):
            context = context.rstrip().removesuffix(word)
        reach = units(before[len(context) :])
        follows_typing = within(self._marks.typed, position - reach, position) == ((0, reach),)
        yield Passage(whole[first : chunks[-1].end()], before, follows_typing, position)

    def _as_typed(self, start: int, end: int) -> str:
        pieces, read = [], start
        for left, right in within(self._marks.raised, start, end):
            pieces.append(self._text_between(read, start + left))
            read = start + right
            pieces.append(self._text_between(start + left, read).lower())
        return "".join(pieces) + self._text_between(read, end)

    def _splice(self, position: int, removed: int, added: int, inserted: TypedSpans) -> None:
        pairs = zip(self._marks, inserted, strict=True)
        self._marks = TypedSpans(*(splice(spans, position, removed, added, new) for spans, new in pairs))

    def _settle(self, marks: TypedSpans) -> None:
        self._marks = marks


def _lies_in(chunk: re.Match[str], start: int, end: int) -> bool:
    letters = _LETTERS.search(chunk.string, *chunk.span()) or chunk
    return start <= letters.start() and letters.end() <= end
