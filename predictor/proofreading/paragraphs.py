"""Cuts a text into paragraphs, which are checked one by one, and hides the code in them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_LINE = re.compile(r"([^\n\r\u2028\u2029]*)(?:\r\n|.|\Z)", re.DOTALL)
_FENCE = re.compile(r"[\s>]*+(?:[-*+] +)?(`{3,}+(?!.*`)|~{3,})(.*)")
_INLINE_CODE = re.compile(r"(?<!`)(`{1,3})(?!`).{1,2000}?(?<!`)\1(?!`)")
# The tokeniser takes a run of these for a gap.
_HIDDEN = "\ufffd"
_SHORTEST_WRAPPED_LINE = 50


class ParagraphState(NamedTuple):
    """All that a paragraph's marks owe to the text before it. The default suits the start of a text."""

    fence: str = ""
    """The backticks or tildes that opened the code block that it is in."""
    mid_sentence: bool = False
    """Whether the line before broke off, as wrapped lines and greetings do."""

    def after(self, paragraph: str) -> ParagraphState:
        """The state of the next paragraph. This needs no model, and is quick."""
        found = _FENCE.match(paragraph)
        if self.fence:
            closes = found and found[1].startswith(self.fence) and not found[2].strip()
            return ParagraphState() if closes else self
        if found:
            return ParagraphState(fence=found[1])
        last = paragraph.rstrip()[-1:]
        if not last:
            return self  # A letter leaves a line empty after its greeting.
        is_wrapped = last.isalnum() and len(paragraph) >= _SHORTEST_WRAPPED_LINE
        return ParagraphState(mid_sentence=is_wrapped or last in (",", ";"))


def paragraphs(text: str, state: ParagraphState) -> Iterator[tuple[int, str, ParagraphState]]:
    """Each line, with where it starts and its state."""
    for line in _LINE.finditer(text):
        yield line.start(), line[1], state
        state = state.after(line[1])


def without_code(paragraph: str, state: ParagraphState) -> str:
    """Nothing for fenced code. Otherwise every word stays in its place."""
    if state.fence or _FENCE.match(paragraph):
        return ""
    if "`" not in paragraph:  # This search is far quicker than the pattern's.
        return paragraph
    return _INLINE_CODE.sub(lambda code: _HIDDEN * len(code[0]), paragraph)
